package dev.jevmem.context;

import dev.jevmem.base.Failure;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Original;
import dev.jevmem.project.Config;
import dev.jevmem.project.ErrorLog;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Saves what {@code run} sets aside. It finds the project only when first asked, so that a command
 * with little output loads no library.
 */
final class RunKeeper {
  private static final List<String> SESSION_VARIABLES =
      List.of("CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID");

  private final Supplier<Project> project;
  private final String command;
  private final Map<String, Integer> savedBytes = new HashMap<>();
  private @Nullable Session session;
  private boolean failed;

  RunKeeper(Supplier<Project> project, List<String> command) {
    this.project = project;
    this.command = String.join(" ", command);
  }

  private Session session() throws IOException {
    if (session == null) {
      Project found = project.get();
      String id =
          SESSION_VARIABLES.stream()
              .map(System::getenv)
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("");
      session = new Session(found, Config.load(found), id);
    }
    return session;
  }

  /** A run must not push its own start out of the drawer, as its labels would lead nowhere. */
  synchronized boolean mayStore(int bytes) throws IOException {
    long saved = savedBytes.values().stream().mapToLong(Integer::longValue).sum();
    return !failed && saved + bytes <= Drawer.mostBytes(session().config()) && session().mayStore();
  }

  synchronized Set<String> terms() throws IOException {
    return session().terms(command);
  }

  synchronized void save(String id, Original original, long saving, int bytes) throws IOException {
    session().save(List.of(new Drawer.Entry(id, "run", command, original, saving)));
    savedBytes.put(id, bytes);
  }

  /** From now on, all output passes through. */
  synchronized void giveUp(Throwable error) {
    failed = true;
    try {
      ErrorLog.add(project.get(), "run: " + Scrubber.scrub(Failure.describe(error)));
    } catch (RuntimeException noProject) {
      // There is no log to write to, and the command's output matters more.
    }
  }
}
