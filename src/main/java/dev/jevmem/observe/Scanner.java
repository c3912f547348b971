package dev.jevmem.observe;

import dev.jevmem.base.Times;
import dev.jevmem.base.UserFolders;
import dev.jevmem.capture.Capture;
import dev.jevmem.capture.Workspace;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.history.Index;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.project.Config;
import dev.jevmem.project.Membership;
import dev.jevmem.project.Project;
import dev.jevmem.project.RealPaths;
import dev.jevmem.recall.Gate;
import dev.jevmem.state.Cursors;
import dev.jevmem.state.Journal;
import dev.jevmem.transcript.Origin;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One pass over the logs: read what is new in all of them, then take the turns in order of time.
 */
final class Scanner implements AutoCloseable {
  private static final Duration REST_AFTER = Duration.ofSeconds(2);
  // Turns of the same instant must be taken in the same order on every machine.
  private static final Comparator<Found> IN_ORDER =
      Comparator.comparing(found -> found.log().name());

  private final Workspace workspace;
  private final Scope scope;
  private final Progress progress;
  private final BooleanSupplier stop;
  private final Capture capture;
  private final Journal journal;
  private final Index index;
  private final Gate gate;
  private final LogReader reader;
  private final Instant horizon;
  private final List<String> aliases;
  // Logs with an open turn, whose time can come without any change to them.
  private final Set<Path> waiting = new HashSet<>();
  private boolean backlog = true;
  private long lastEmbedded;
  private String memoryStamp = "";

  Scanner(Workspace workspace, Scope scope, Progress progress, BooleanSupplier stop) {
    this.workspace = workspace;
    this.scope = scope;
    this.progress = progress;
    this.stop = stop;
    this.capture = workspace.capture(progress::warn);
    this.journal = new Journal(workspace.state().database());
    this.gate = new Gate(workspace.config(), workspace.state().database());
    this.index = new Index(workspace.state().database());
    this.horizon =
        scope.onlyLog() == null ? workspace.state().horizon().orElseThrow() : scope.since();
    this.aliases = new ArrayList<>(scope.aliases());
    for (String alias : workspace.config().aliases()) {
      // A cloned repository could otherwise claim every conversation on the machine.
      if (alias.isBlank()
          || RealPaths.of(UserFolders.home())
              .startsWith(RealPaths.of(workspace.project().root().resolve(alias)))) {
        progress.warn(
            "the alias \""
                + alias
                + "\" in "
                + Project.CONFIG_FILE
                + " covers your home folder and is ignored; name the project's own folder");
      } else {
        aliases.add(alias);
      }
    }
    new Cursors(workspace.state().database()).forgetIfAnyIsNew(aliases);
    this.reader = new LogReader(workspace, progress);
  }

  /** A clock that has been set back before the horizon would put every new turn out of reach. */
  private Instant horizon() {
    Instant now = Times.now();
    return scope.onlyLog() == null && horizon.isAfter(now)
        ? now.minus(Workspace.FIRST_RUN)
        : horizon;
  }

  Workspace workspace() {
    return workspace;
  }

  Capture capture() {
    return capture;
  }

  /** The first pass, which is the replay if one was asked for. */
  void catchUp(List<Found> logs, boolean lastPass) throws IOException {
    if (scope.replay()) {
      Encoder.preferThroughput();
    }
    workspace.exclusively(
        () -> {
          read(logs, scope.replay() || scope.onlyLog() != null, lastPass, true);
          if (scope.restore()) {
            capture.restore();
          }
          take();
          capture.reconcile();
        });
  }

  /** What looking at every log took, without the reading. */
  record Cost(int logs, long nanos) {}

  Cost rescan() throws IOException {
    long start = System.nanoTime();
    List<Found> logs = Found.all(scope);
    noteWaiting(logs);
    List<Found> changed =
        logs.stream().filter(found -> reader.needsReading(found.log(), false)).toList();
    long took = System.nanoTime() - start;
    follow(changed);
    return new Cost(logs.size(), took);
  }

  /** Rows also change by git and by hand. */
  void followMemory(BooleanSupplier pause) throws IOException {
    String stamp = new MemoryFile(workspace.project(), workspace.config()).stamp();
    if (!stamp.equals(memoryStamp) && capture.embedRows(pause) && checkRows(pause)) {
      workspace.exclusively(capture::reconcile);
      memoryStamp = stamp;
    }
  }

  /** Asks the gate about each row ahead of need, so that no prompt waits for it. */
  private boolean checkRows(BooleanSupplier pause) throws IOException {
    workspace.memory().read().remembered().stream()
        .takeWhile(row -> !pause.getAsBoolean())
        .forEach(gate::objection);
    return !pause.getAsBoolean();
  }

  /** Embeds one turn for the history, unless there is news first. False if none is waiting. */
  boolean embedNext(BooleanSupplier pause) throws IOException {
    boolean worked = !workspace.dryRun() && index.embedNext(pause);
    if (worked) {
      lastEmbedded = System.nanoTime();
    } else if (System.nanoTime() - lastEmbedded > REST_AFTER.toNanos() && index.rest()) {
      // An idle process makes no garbage, so its heap would never be collected and shrunk.
      System.gc();
    }
    return worked;
  }

  /** Looks only at these paths, and at the logs with an open turn. */
  void look(Collection<Path> paths) throws IOException {
    List<Found> logs =
        Stream.concat(paths.stream(), waiting.stream())
            .distinct()
            .flatMap(path -> Found.at(scope, path).stream())
            .toList();
    waiting.clear();
    noteWaiting(logs);
    follow(logs.stream().filter(found -> reader.needsReading(found.log(), false)).toList());
  }

  /** Whether there is work that no change to a log will announce. */
  boolean isWaiting() {
    return backlog || !waiting.isEmpty();
  }

  private void noteWaiting(List<Found> logs) {
    logs.stream()
        .filter(found -> reader.isWaiting(found.log()))
        .forEach(found -> waiting.add(found.log().path()));
  }

  /** Takes a turn that an agent says has ended, whether or not its log does yet. */
  void take(TurnEnd end) throws IOException {
    workspace.exclusively(
        () -> {
          backlog = true;
          capture.write(progress::took);
          if (end instanceof TurnEnd.Given given) {
            capture.accept(given.turn());
          } else if (end instanceof TurnEnd.Logged logged) {
            for (Found found : Found.named(scope, logged.log()).stream().toList()) {
              reader.read(
                  found.format(),
                  found.log(),
                  new Intake(capture, journal, wanted(membership(), true), horizon()),
                  false,
                  false);
              reader.answer(found.log(), logged.answer());
              noteWaiting(List.of(found));
            }
          }
          take();
        });
  }

  private void follow(List<Found> changed) throws IOException {
    // The switch must count at once, though the other settings wait for a restart.
    if ((backlog || !changed.isEmpty()) && Config.load(workspace.project()).enabled()) {
      workspace.exclusively(
          () -> {
            read(changed, false, false, false);
            take();
          });
    }
  }

  private void read(List<Found> logs, boolean whole, boolean lastPass, boolean firstPass)
      throws IOException {
    backlog = true;
    // Reading can queue a turn again, which must not happen between its deciding and its writing.
    capture.write(progress::took);
    Membership membership = membership();
    Intake intake =
        new Intake(capture, journal, wanted(membership, false), whole ? scope.since() : horizon());
    List<Found> changed =
        logs.stream()
            .filter(found -> whole || reader.needsReading(found.log(), lastPass))
            .sorted(IN_ORDER)
            .toList();
    Predicate<Found> isOld =
        found ->
            !whole
                && firstPass
                && reader.isNew(found.log())
                && found.log().modified() < horizon().toEpochMilli();
    List<Found> old = changed.stream().filter(isOld).toList();
    Map<Boolean, List<Found>> byUse =
        changed.parallelStream()
            .collect(
                Collectors.partitioningBy(
                    found -> !isOld.test(found) && !isForeign(found, membership)));
    List<Found> due = byUse.getOrDefault(true, List.of());
    List<Found> unread = byUse.getOrDefault(false, List.of());
    if (!unread.isEmpty()) {
      workspace
          .state()
          .database()
          .transaction(() -> unread.forEach(found -> reader.passOver(found.log())));
    }
    int foreign = unread.size() - old.size();
    progress.step("logs", foreign, foreign + due.size());
    for (int i = 0; i < due.size() && !stop.getAsBoolean(); i++) {
      reader.read(due.get(i).format(), due.get(i).log(), intake, whole, lastPass);
      progress.step("logs", foreign + i + 1, foreign + due.size());
    }
    noteWaiting(due);
    if (firstPass && !whole && (!old.isEmpty() || intake.tooOld() > 0)) {
      progress.leftOlder(
          horizon(),
          old.size(),
          old.stream().mapToLong(found -> found.log().size()).sum(),
          intake.tooOld());
    }
  }

  /**
   * A log that grows is parsed once and followed by its cursor, rather than surveyed at each
   * append.
   */
  private boolean isForeign(Found found, Membership membership) {
    return scope.onlyLog() == null
        && (reader.isNew(found.log()) || !reader.needsReading(found.log(), true))
        && found.format().isForeign(found.log(), membership::excludes);
  }

  private Membership membership() {
    List<Path> known = workspace.state().worktrees();
    Membership membership = new Membership(workspace.project(), aliases, known);
    membership.worktrees().stream()
        .filter(worktree -> !known.contains(worktree))
        .forEach(workspace.state()::addWorktree);
    return membership;
  }

  /** {@code vouched} is for a log that a hook in this project named: it need record no folder. */
  private Predicate<Origin> wanted(Membership membership, boolean vouched) {
    boolean scripted = workspace.config().flag("/observe/scriptedRuns");
    return origin ->
        (scripted || !origin.scripted())
            && (scope.onlyLog() != null
                || (vouched && origin.folder().isEmpty())
                || membership.includes(origin.folder(), origin.commit()));
  }

  private void take() throws IOException {
    int total = journal.waiting();
    int[] done = {0};
    capture.drain(
        result -> {
          progress.took(result);
          progress.step("turns", ++done[0], total);
        },
        stop);
    index.readWords();
    backlog = false;
  }

  @Override
  public void close() {
    index.rest();
    workspace.close();
  }
}
