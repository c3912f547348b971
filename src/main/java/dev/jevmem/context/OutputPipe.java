package dev.jevmem.context;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries one of a command's streams to its sieve, through a named pipe. Java closes its own pipes
 * when the command ends, which would lose the output of a process that it started, and kill that.
 */
final class OutputPipe implements Runnable {
  /** The digits of our descriptors that are terminals, from the launcher. */
  static final String TERMINALS = System.getProperty("jevmem.terminals", "");

  private static final int BUFFER_BYTES = 64 << 10;

  private final Path fifo;
  private final int descriptor;
  private final SievedStream stream;
  private final Thread reader = new Thread(this);
  private volatile @Nullable FileChannel channel;
  private volatile boolean ended;

  /** {@code descriptor} is 1 or 2. */
  OutputPipe(Path fifo, int descriptor, RunKeeper keeper) {
    this.fifo = fifo;
    this.descriptor = descriptor;
    this.stream =
        new SievedStream(
            new FileOutputStream(descriptor == 1 ? FileDescriptor.out : FileDescriptor.err),
            keeper,
            TERMINALS.contains(String.valueOf(descriptor)));
  }

  static Path ourOwn(int descriptor) {
    return Path.of("/dev/fd/" + descriptor);
  }

  /** Starts to read, and gives the end for the command. */
  Redirect open() {
    reader.setDaemon(true);
    reader.start();
    return Redirect.to(fifo.toFile());
  }

  SievedStream stream() {
    return stream;
  }

  /** If our own reader goes, the pipe closes, and the command learns of it as it would have. */
  @Override
  public void run() {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    try (FileChannel in = FileChannel.open(fifo)) {
      channel = in;
      boolean wanted = true;
      while (wanted && in.read(buffer.clear()) >= 0) {
        wanted = stream.add(buffer.array(), buffer.position());
      }
      ended = true;
    } catch (IOException closedByFinish) {
      // That takes over from here.
    }
  }

  /**
   * Prints the rest, once the command has ended. False if a process that it left running will not
   * be heard.
   */
  boolean finish(long deadlineNanos) throws IOException, InterruptedException {
    TimeUnit.NANOSECONDS.timedJoin(reader, deadlineNanos - System.nanoTime());
    if (ended) {
      stream.finish();
      return true;
    }
    // Holding both ends keeps the pipe and its bytes while it changes hands.
    try (RandomAccessFile held = new RandomAccessFile(fifo.toFile(), "rw")) {
      while (reader.isAlive()) {
        FileChannel in = channel;
        if (in != null) {
          in.close();
        }
        reader.join(10);
      }
      byte[] rest = new byte[new FileInputStream(held.getFD()).available()];
      held.readFully(rest);
      stream.add(rest, rest.length);
      stream.finish();
      return handOver();
    }
  }

  /** Whoever reads us through a pipe waits for it to close, so only a file is written on. */
  private boolean handOver() throws IOException {
    boolean toFile = Files.isRegularFile(ourOwn(descriptor));
    new ProcessBuilder("/bin/sh", "-c", "exec cat >&" + descriptor)
        .redirectInput(fifo.toFile())
        .redirectOutput(toFile && descriptor == 1 ? Redirect.INHERIT : Redirect.DISCARD)
        .redirectError(toFile && descriptor == 2 ? Redirect.INHERIT : Redirect.DISCARD)
        .start();
    return toFile;
  }
}
