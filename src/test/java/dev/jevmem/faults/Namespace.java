package dev.jevmem.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Private user and mount namespaces. Their mounts and limits reach no other process. */
record Namespace(Process holder) implements AutoCloseable {

  /** Skips the test where the system does not allow them. */
  static Namespace open() throws IOException {
    Process holder =
        new ProcessBuilder(
                "sh", "-c", "exec unshare --map-root-user --mount sh -c 'echo ready; exec cat'")
            .redirectErrorStream(true)
            .start();
    String said = holder.inputReader(UTF_8).readLine();
    assumeTrue("ready".equals(said), "needs user namespaces: " + said);
    return new Namespace(holder);
  }

  /** The start of a command that runs inside. */
  List<String> enter() {
    return List.of(
        "nsenter", "--target", "" + holder.pid(), "--user", "--mount", "--preserve-credentials");
  }

  /** Runs a script inside, with the folder as {@code $1}. */
  void sh(String script, Path folder) throws Exception {
    List<String> command = new ArrayList<>(enter());
    command.addAll(List.of("sh", "-ec", script, "sh", folder.toString()));
    Process shell = new ProcessBuilder(command).redirectErrorStream(true).start();
    String said = new String(shell.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, shell.waitFor(), said);
  }

  /** The file that processes inside see at this path. */
  Path inside(Path path) {
    return Path.of("/proc/" + holder.pid() + "/root" + path);
  }

  @Override
  public void close() {
    holder.destroyForcibly().onExit().join();
  }
}
