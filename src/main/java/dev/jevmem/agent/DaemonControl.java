package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Installation;
import dev.jevmem.base.Json;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Starts, finds and stops a project's daemon. A file lock, never a pid, proves that one is alive.
 */
public final class DaemonControl {
  private static final long POLL_MILLIS = 20;
  private static final int ANSWER_SECONDS = 2;

  private DaemonControl() {}

  static Path lockFile(Project project) {
    return project.stateFolder().resolve("daemon.lock");
  }

  static Path jar() {
    return Path.of(System.getProperty("java.class.path").split(File.pathSeparator)[0])
        .toAbsolutePath();
  }

  /**
   * Tries for a moment, since someone who only looks holds the lock briefly too, as does a daemon
   * on its way out.
   */
  static Optional<FileMutex> claim(Project project) throws IOException, InterruptedException {
    project.createStateFolder();
    for (int attempt = 0; attempt < 25; attempt++) {
      Optional<FileMutex> lock = FileMutex.tryAcquire(lockFile(project));
      if (lock.isPresent()) {
        return lock;
      }
      Thread.sleep(POLL_MILLIS);
    }
    return Optional.empty();
  }

  public static boolean isRunning(Project project) throws IOException {
    if (!Files.exists(lockFile(project))) {
      return false;
    }
    try (FileMutex lock = FileMutex.tryAcquire(lockFile(project)).orElse(null)) {
      return lock == null;
    }
  }

  /** What the daemon says of itself; empty if none answers. */
  public static Optional<JsonNode> status(Project project) {
    return ask(project, DaemonSocket.STATUS);
  }

  private static Optional<JsonNode> ask(Project project, byte request) {
    return CompletableFuture.supplyAsync(
            () -> Optional.ofNullable(DaemonSocket.ask(project, request, new byte[0])))
        .completeOnTimeout(Optional.empty(), ANSWER_SECONDS, TimeUnit.SECONDS)
        .join()
        .map(answer -> Json.read(new String(answer, UTF_8), JsonNode.class));
  }

  static void startIfWanted(Project project) throws IOException {
    Config config = Config.load(project);
    String wish = System.getenv("JEVMEM_DAEMON");
    if (config.enabled()
        && ("1".equals(wish)
            || (!"0".equals(wish)
                && config.json("/daemon/autostart").asBoolean(config.flag("/daemon/enabled"))))) {
      spawn(project);
    }
  }

  /** Starts a daemon and waits until one answers. */
  public static JsonNode start(Project project) throws IOException, InterruptedException {
    Config.load(project);
    Process process = spawn(project);
    for (int attempt = 0; attempt < 30_000 / POLL_MILLIS; attempt++) {
      Optional<JsonNode> status = status(project);
      if (status.isPresent()) {
        return status.get();
      } else if (!process.isAlive() && process.exitValue() != 0) {
        break;
      }
      Thread.sleep(POLL_MILLIS);
    }
    throw new Failure("the daemon did not start; `jevmem daemon run` shows why");
  }

  private static Process spawn(Project project) throws IOException {
    List<String> command = new ArrayList<>();
    // Its own session, so that the agent's Ctrl-C or clean-up of the hook does not end it.
    Stream.of("/usr/bin/setsid", "/bin/setsid", "/usr/bin/nohup")
        .filter(tool -> Files.isExecutable(Path.of(tool)))
        .findFirst()
        .ifPresent(command::add);
    // On Windows the arguments pass through cmd.exe, which would act on an & or % in a path.
    boolean fromRoot = Installation.isWindows();
    String root = fromRoot ? "." : project.root().toString();
    command.addAll(List.of(Installation.launcher().toString(), "daemon", "run", "--root", root));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(fromRoot ? project.root().toFile() : new File("/"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    process.getOutputStream().close();
    return process;
  }

  /** Asks the daemon to stop and waits until it has. False if none was running. */
  public static boolean stop(Project project) throws IOException, InterruptedException {
    boolean wasRunning = false;
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(10);
    while (isRunning(project)) {
      if (System.nanoTime() > deadline) {
        throw new Failure(
            "the daemon does not answer; end the process that holds " + lockFile(project));
      }
      wasRunning = true;
      ask(project, DaemonSocket.QUIT);
      Thread.sleep(POLL_MILLIS);
    }
    return wasRunning;
  }
}
