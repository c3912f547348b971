package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.project.Project;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The daemon's Unix socket, in the owner-only state folder. A request is one letter and its
 * payload, up to the end of the stream. The answer is the same letter and the result.
 */
public final class DaemonSocket {
  static final byte HOOK = 'h';
  static final byte COMMAND = 'c';
  static final byte STATUS = 's';
  static final byte QUIT = 'q';
  private static final String NAME = "daemon.sock";
  private static final int LONGEST_PATH = 100;

  private DaemonSocket() {}

  static Path path(Project project) {
    return project.stateFolder().resolve(NAME);
  }

  static ServerSocketChannel listen(Project project) throws IOException {
    Files.deleteIfExists(path(project));
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    try (ShortPath address = new ShortPath(project)) {
      server.bind(address.get());
    }
    Files.setPosixFilePermissions(path(project), PosixFilePermissions.fromString("rw-------"));
    return server;
  }

  /** The daemon's result, or null if there is no daemon or it went away. It waits without limit. */
  static byte @Nullable [] ask(Project project, byte request, byte[] payload) {
    // A link in a cloned repository must not lead prompts to someone else's socket.
    if (!Files.exists(path(project))
        || Files.isSymbolicLink(path(project))
        || Files.isSymbolicLink(project.stateFolder())) {
      return null;
    }
    try (ShortPath address = new ShortPath(project);
        SocketChannel channel = SocketChannel.open(address.get())) {
      send(channel, request, payload);
      byte[] answer = Channels.newInputStream(channel).readAllBytes();
      return answer.length == 0 ? null : Arrays.copyOfRange(answer, 1, answer.length);
    } catch (IOException noDaemon) {
      return null;
    }
  }

  static void send(SocketChannel channel, byte letter, byte[] payload) throws IOException {
    ByteBuffer message = ByteBuffer.allocate(1 + payload.length).put(letter).put(payload).flip();
    while (message.hasRemaining()) {
      channel.write(message);
    }
    channel.shutdownOutput();
  }

  /**
   * A socket's address holds about 100 bytes, so a deep project is reached through a passing link.
   */
  private static final class ShortPath implements AutoCloseable {
    private final Path folder;
    private final boolean linked;

    ShortPath(Project project) throws IOException {
      linked = path(project).toString().getBytes(UTF_8).length >= LONGEST_PATH;
      folder =
          linked
              ? Files.createSymbolicLink(
                  Path.of("/tmp", "jevmem-" + System.nanoTime()), project.stateFolder())
              : project.stateFolder();
    }

    UnixDomainSocketAddress get() {
      return UnixDomainSocketAddress.of(folder.resolve(NAME));
    }

    @Override
    public void close() throws IOException {
      if (linked) {
        Files.delete(folder);
      }
    }
  }
}
