package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * {@code jevmem hook}. It stands between the person and their prompt, so with a daemon up it loads
 * no library, and whatever happens it exits with 0 in time.
 */
public final class HookClient implements Runnable {
  static final int MAX_INPUT = 16 << 20;
  private static final long DEADLINE_MILLIS = 2500;
  // If a compaction gives up, the built-in summary takes longer than this.
  private static final long COMPACTION_MILLIS = 20_000;
  private static final String FOLDER_KEY = "\"cwd\"";

  private volatile @Nullable Project project;
  private volatile byte @Nullable [] answer;
  private volatile boolean hasDaemon = true;
  private volatile long deadlineMillis = DEADLINE_MILLIS;

  private HookClient() {}

  /** Never returns. */
  public static void main() {
    HookClient client = new HookClient();
    Thread worker = new Thread(client);
    try {
      worker.start();
      worker.join(DEADLINE_MILLIS);
      if (client.deadlineMillis > DEADLINE_MILLIS) {
        worker.join(client.deadlineMillis - DEADLINE_MILLIS);
      }
      client.finish(worker.isAlive());
    } catch (IOException | InterruptedException | RuntimeException e) {
      client.log(e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  @Override
  public void run() {
    try {
      byte[] input = System.in.readNBytes(MAX_INPUT + 1);
      Project found = project(folder(input));
      if (!Files.exists(found.configFile())) {
        return;
      }
      project = found;
      byte[] request = HookRequest.of(input);
      if (HookRequest.isCompaction(input)) {
        deadlineMillis = COMPACTION_MILLIS;
      }
      if (request.length > MAX_INPUT) {
        throw new Failure("a hook's input was over 16 MiB, and was ignored");
      }
      answer =
          "0".equals(System.getenv("JEVMEM_DAEMON"))
              ? null
              : DaemonSocket.ask(found, DaemonSocket.HOOK, request);
      if (answer == null) {
        hasDaemon = false;
        answer = InlineHook.answer(found, request);
      }
    } catch (IOException | RuntimeException | Error e) {
      log(e);
    }
  }

  private void finish(boolean late) throws IOException {
    byte[] output = answer;
    if (late) {
      log(
          new Failure(
              "a hook gave up after "
                  + deadlineMillis
                  + " ms; if this goes on, run `jevmem daemon stop`"));
    } else if (output != null) {
      System.out.write(output);
      System.out.flush();
    }
    Project found = project;
    // Last, so that the daemon's start does not slow this answer down.
    if (!hasDaemon && found != null) {
      DaemonControl.startIfWanted(found);
    }
  }

  private void log(Throwable error) {
    Project found = project;
    if (found != null) {
      new QuietProgress(found).failed(error);
    }
  }

  /** A nearest config with a daemon's socket beside it settles the matter without asking git. */
  private static Project project(Path folder) throws IOException {
    for (File at = folder.toFile().getCanonicalFile(); at != null; at = at.getParentFile()) {
      if (new File(at, Project.CONFIG_FILE).exists()) {
        Project nearest = new Project(at.toPath());
        return Files.exists(DaemonSocket.path(nearest)) ? nearest : Project.around(folder);
      }
    }
    return Project.around(folder);
  }

  private static Path folder(byte[] input) throws IOException {
    String given = System.getenv("CLAUDE_PROJECT_DIR");
    if (given != null && !given.isEmpty()) {
      return Path.of(given);
    }
    // Quotes inside JSON strings are escaped, so this finds the key without a parser.
    String json = new String(input, UTF_8);
    int key = json.indexOf(FOLDER_KEY);
    int start = key < 0 ? -1 : json.indexOf('"', key + FOLDER_KEY.length());
    int end = start < 0 ? -1 : json.indexOf('"', start + 1);
    if (end < 0 || !json.substring(key + FOLDER_KEY.length(), start).strip().equals(":")) {
      return Path.of("");
    }
    String folder = json.substring(start + 1, end);
    return Path.of(folder.indexOf('\\') < 0 ? folder : InlineHook.folder(input));
  }
}
