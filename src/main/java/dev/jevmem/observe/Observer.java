package dev.jevmem.observe;

import static java.util.Objects.requireNonNull;

import dev.jevmem.base.Failure;
import dev.jevmem.capture.Workspace;
import dev.jevmem.project.Project;
import dev.jevmem.state.Database;
import dev.jevmem.state.State;
import dev.jevmem.tail.ChangeHints;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Catches up with the agents' logs and follows them. File events make it fast; rescans make it
 * right.
 */
public final class Observer {
  // How often the open turns and the memory file are looked at.
  private static final Duration TICK = Duration.ofSeconds(1);
  // The same while nothing waits, and events will tell of news.
  private static final Duration RESTING_TICK = Duration.ofSeconds(3);
  private static final Duration SHORTEST_WAIT = Duration.ofMillis(100);
  private static final Duration WAIT_FOR_EACH_LOG = Duration.ofMillis(10);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);

  private final Project project;
  private final Scope scope;
  private final boolean dryRun;
  private final Progress progress;
  private final ChangeHints hints;
  private final BlockingQueue<Submitted> ends = new LinkedBlockingQueue<>();
  private volatile boolean stopped;
  private volatile boolean indexing;
  private String problem = "";
  private boolean failed;
  private long nextScan;
  private long lastWait = TICK.toNanos();

  private record Submitted(TurnEnd end, CompletableFuture<Boolean> done) {}

  public Observer(Project project, Scope scope, boolean dryRun, Progress progress) {
    this(
        project,
        scope,
        dryRun,
        progress,
        new ChangeHints(scope.onlyLog() != null ? List.of() : scope.folders()));
  }

  Observer(Project project, Scope scope, boolean dryRun, Progress progress, ChangeHints hints) {
    this.project = project;
    this.scope = scope;
    this.dryRun = dryRun;
    this.progress = progress;
    this.hints = hints;
  }

  /** Takes what is there, and returns. */
  public void once() throws IOException, InterruptedException {
    // Among thousands of logs, listing them takes as long as opening everything else.
    FutureTask<List<Found>> listing = new FutureTask<>(() -> Found.all(scope));
    new Thread(listing).start();
    try (Scanner scanner = open()) {
      scanner.catchUp(listing.get(), true);
      progress.caughtUp();
    } catch (ExecutionException e) {
      throw new Failure(Failure.describe(requireNonNull(e.getCause())), e);
    }
  }

  /** Takes one turn that has just ended, and looks at no other log. */
  public void takeOnly(TurnEnd end) throws IOException {
    try (Scanner scanner = open()) {
      scanner.take(end);
    }
  }

  /**
   * Hands a turn's end to a following observer, from any thread. The result comes when it is dealt
   * with.
   */
  public CompletableFuture<Boolean> submit(TurnEnd end) {
    Submitted submitted = new Submitted(end, new CompletableFuture<>());
    ends.add(submitted);
    hints.wake();
    return submitted.done;
  }

  /** Runs until {@link #stop}. A fault after the start is reported once and tried again. */
  public void follow() throws IOException, InterruptedException {
    Scanner scanner = open();
    try (hints) {
      hints.watchNewFolders();
      Scanner first = scanner;
      attempt(() -> first.catchUp(Found.all(scope), false));
      attempt(() -> first.capture().warmUp());
      progress.caughtUp();
      nextScan = System.nanoTime();
      while (!stopped) {
        List<Path> changed =
            hints.await(
                Duration.ofNanos(
                    indexing
                        ? 0
                        : Math.min(
                            (scanner.isWaiting() ? TICK : RESTING_TICK).toNanos(),
                            nextScan - System.nanoTime())));
        if (scanner.workspace().state().isGone()) {
          scanner = reopen(scanner);
        }
        pass(scanner, changed);
      }
    } finally {
      scanner.close();
    }
  }

  private void pass(Scanner scanner, List<Path> changed) {
    while (!ends.isEmpty()) {
      Submitted next = ends.remove();
      attempt(() -> scanner.take(next.end));
      next.done.complete(true);
    }
    if (hints.watchNewFolders() || hints.hasDropped() || System.nanoTime() - nextScan >= 0) {
      // A fault is news again once a whole round has gone without it.
      problem = failed ? problem : "";
      failed = false;
      nextScan = System.nanoTime() + TICK.toNanos();
      attempt(() -> nextScan = waitAfter(scanner.rescan()) + System.nanoTime());
    } else {
      attempt(() -> scanner.look(changed));
    }
    if (changed.isEmpty()) {
      attempt(() -> scanner.followMemory(this::isWanted));
    }
    // After a fault, the next try waits for the next tick.
    indexing = attempt(() -> indexing = scanner.embedNext(this::isWanted)) && indexing;
  }

  /** Whether work in the background must give way. */
  private boolean isWanted() {
    return stopped || !ends.isEmpty() || hints.hasNews();
  }

  /** Whether turns are still being embedded for the history. */
  public boolean isIndexing() {
    return indexing;
  }

  /**
   * The wait grows with the cost of a scan, so that many logs do not make an idle observer busy.
   */
  private long waitAfter(Scanner.Cost scan) {
    long wait =
        hints.isBroken()
            ? Math.max(SHORTEST_WAIT.toNanos(), 20 * scan.nanos())
            : Math.max((hints.isWatching() ? RESTING_TICK : TICK).toNanos(), 2000 * scan.nanos());
    // The first scans are slow for reasons that pass, so the wait only doubles, unless the number
    // of logs explains it.
    long explained = Math.max(2 * lastWait, scan.logs() * WAIT_FOR_EACH_LOG.toNanos());
    lastWait = Math.min(Math.min(wait, explained), LONGEST_WAIT.toNanos());
    return lastWait;
  }

  private Scanner open() throws IOException {
    return new Scanner(Workspace.open(project, dryRun), scope, progress, () -> stopped);
  }

  private Scanner reopen(Scanner old) throws InterruptedException {
    // Another process may have made a new one already.
    boolean deleted = !State.exists(project) || !State.showsDamage(project);
    old.close();
    List<Scanner> opened = new ArrayList<>();
    // The first try may replace a damaged file, and a full disk can fail any number.
    for (int tries = 0; opened.isEmpty() && !stopped; tries++) {
      hints.await(tries < 2 ? Duration.ZERO : TICK);
      if (!Files.isDirectory(project.root())) {
        throw new Failure(
            project.root() + " has gone; start jevmem again in the project's new place");
      }
      attempt(() -> opened.add(open()));
    }
    if (deleted) {
      progress.warn(
          ".jevmem/ was deleted, with the history, labels, pauses and purges; carrying on from the newest row");
    }
    nextScan = System.nanoTime();
    return opened.isEmpty() ? old : opened.get(0);
  }

  /** False if the work failed. */
  private boolean attempt(Database.Work work) {
    try {
      work.run();
      return true;
    } catch (IOException | UncheckedIOException | Failure e) {
      String message = Failure.describe(e);
      if (!message.equals(problem)) {
        progress.warn(message);
      }
      problem = message;
      failed = true;
      nextScan = Math.min(nextScan, System.nanoTime() + TICK.toNanos());
      return false;
    }
  }

  /** Makes the observer return after the log or batch that it is on. Any thread may call it. */
  public void stop() {
    stopped = true;
    hints.wake();
  }
}
