package dev.jevmem.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** {@code jevmem run}: a command with its own exit code, input and signals, and less output. */
public final class SievedRun {
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;
  private static final long TICK_MILLIS = 100;
  private static final long LATE_OUTPUT_MILLIS = 1000;
  private static final long LAST_WORDS_SECONDS = 8;

  private final ProcessBuilder builder;
  private final RunKeeper keeper;
  private final List<OutputPipe> pipes = new ArrayList<>();
  private @Nullable Process process;
  private volatile boolean signalled;

  public SievedRun(Supplier<Project> project, List<String> command) {
    builder = new ProcessBuilder(command).inheritIO();
    keeper = new RunKeeper(project, command);
    // The launcher changed the locale for Java's sake.
    String locale = builder.environment().remove("JEVMEM_LC_ALL");
    if (locale != null) {
      builder.environment().compute("LC_ALL", (name, ours) -> locale.isEmpty() ? null : locale);
    }
  }

  /** Runs the command to its end, and gives its exit code. */
  public int run() throws InterruptedException {
    Path folder = Path.of(temporaryFolder(), "jevmem-run-" + System.nanoTime());
    try {
      Process started;
      try {
        started = start(folder);
      } catch (IOException e) {
        return notStarted(e);
      }
      while (!started.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
        pipes.forEach(pipe -> pipe.stream().flushIfDue(System.nanoTime()));
      }
      finish();
      return started.exitValue();
    } finally {
      for (Path made : List.of(folder.resolve("1"), folder.resolve("2"), folder)) {
        made.toFile().delete();
      }
    }
  }

  private static String temporaryFolder() {
    String given = System.getenv("TMPDIR");
    return given == null || given.isEmpty() ? "/tmp" : given;
  }

  /** A signal that comes meanwhile waits until there is a process to take it. */
  private synchronized Process start(Path folder) throws IOException, InterruptedException {
    try {
      Signals.onEach(this::forward);
      connect(folder);
    } catch (IOException | RuntimeException e) {
      keeper.giveUp(e);
    }
    process = builder.start();
    return process;
  }

  private void connect(Path folder) throws IOException, InterruptedException {
    Files.createDirectory(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    if (new ProcessBuilder("mkfifo", "1", "2").directory(folder.toFile()).start().waitFor() != 0) {
      throw new Failure("cannot make a named pipe in " + folder + "; set TMPDIR to another folder");
    }
    // Streams that end in one place go through one pipe, which keeps their order.
    boolean merged = Files.isSameFile(OutputPipe.ourOwn(1), OutputPipe.ourOwn(2));
    pipes.add(new OutputPipe(folder.resolve("1"), 1, keeper));
    builder.redirectOutput(pipes.get(0).open()).redirectErrorStream(merged);
    if (!merged) {
      pipes.add(new OutputPipe(folder.resolve("2"), 2, keeper));
      builder.redirectError(pipes.get(1).open());
    }
  }

  private synchronized @Nullable Process started() {
    return process;
  }

  private void forward(String signal) {
    signalled = true;
    Process command = started();
    if (command == null) {
      return;
    }
    // A terminal sends Ctrl-C to the command too, and many take a second one as an order to abort.
    boolean hasIt = signal.equals("INT") && !OutputPipe.TERMINALS.isEmpty();
    try {
      if (command.isAlive() && !hasIt) {
        Signals.send(signal, command);
      }
    } catch (IOException e) {
      keeper.giveUp(e);
    }
    new Thread(() -> haltSoonAfter(command)).start();
    // A KILL may follow.
    pipes.forEach(pipe -> pipe.stream().flush());
  }

  /** A reader that has stalled must not keep us here once a signal has ended the command. */
  private static void haltSoonAfter(Process command) {
    int code = command.onExit().join().exitValue();
    LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(LAST_WORDS_SECONDS));
    Runtime.getRuntime().halt(code);
  }

  private void finish() throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(LATE_OUTPUT_MILLIS);
    boolean allHeard = true;
    for (OutputPipe pipe : pipes) {
      try {
        allHeard &= pipe.finish(deadline);
      } catch (IOException e) {
        keeper.giveUp(e);
        pipe.stream().finish();
      }
    }
    if (!allHeard && !signalled) {
      say("the command left a process running, whose output is not shown; redirect it to a file");
    }
  }

  private int notStarted(IOException error) {
    String program = builder.command().get(0);
    // Java gives the system's error number only in the message.
    boolean missing =
        Pattern.compile("error[=:] ?2\\b").matcher(String.valueOf(error.getMessage())).find();
    say(
        program
            + (missing
                ? " was not found; check its name and PATH, and use `sh -c` for a shell line"
                : " cannot be run; check that it is a program, and its mode"));
    return missing ? NOT_FOUND : CANNOT_RUN;
  }

  private static void say(String message) {
    System.err.writeBytes(("jevmem: " + message + "\n").getBytes(UTF_8));
  }
}
