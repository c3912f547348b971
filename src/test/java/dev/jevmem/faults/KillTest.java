package dev.jevmem.faults;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.history.Index;
import dev.jevmem.project.Project;
import dev.jevmem.state.Journal;
import dev.jevmem.state.State;
import dev.jevmem.support.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code kill -9} while work goes on. {@code -Djevmem.kills=1000} makes it long. */
class KillTest extends FaultTest {
  private static final int KILLS = Integer.getInteger("jevmem.kills", 4);
  private static final int CHAPTERS = 10;
  private static final int KILLED = 128 + 9;

  // Writes to these mark the steps: a commit, a new file, and its rename.
  private static final List<String> AIMS =
      List.of("state.db-wal", "state.db-wal", ".JEVMEM.md.tmp", "JEVMEM.md");

  @ParameterizedTest
  @ValueSource(strings = {"replay", "live"})
  void killedRunsEndAsACalmOneDoes(String mode) throws Exception {
    int kills = 0;
    for (int round = 0; kills < KILLS / 2; round++) {
      assertTrue(round < KILLS, "the runs end before they can be killed");
      Path killed = Files.createDirectories(temp.resolve(round + "/killed"));
      root = killed;
      home = temp.resolve(round + "/home");
      codex = Files.createDirectories(home.resolve(".codex/sessions")).getParent();
      Project.at(root).createStateFolder();
      Story story = new Story(random.nextLong(), root, home);
      for (int i = 0; i < CHAPTERS && kills < KILLS / 2; i++) {
        boolean wasKilled = mode.equals("live") ? killLive(story) : killReplay(story);
        kills += wasKilled ? 1 : 0;
      }
      taken();
      List<String> result = result();
      root = Files.createDirectory(temp.resolve(round + "/calm"));
      taken("--replay", "--alias", killed);
      assertEquals(
          String.join("\n", result()),
          String.join("\n", result),
          "seed " + SEED + ", round " + round);
      assertFalse(live().isEmpty());
    }
  }

  private boolean killReplay(Story story) throws Exception {
    story.addChapter();
    try (WatchService writes = watch();
        Launched run = launch("observe", "--replay", "--once")) {
      return kill(run, writes);
    }
  }

  private boolean killLive(Story story) throws Exception {
    try (Launched run = launch("observe").untilWatching();
        WatchService writes = watch()) {
      story.addChapter();
      return kill(run, writes);
    }
  }

  private WatchService watch() throws IOException {
    WatchService writes = root.getFileSystem().newWatchService();
    root.register(writes, ENTRY_CREATE);
    root.resolve(".jevmem").register(writes, ENTRY_MODIFY);
    return writes;
  }

  /**
   * Kills at once or up to 100 ms after a write. False if the run was over, or never wrote there.
   */
  private boolean kill(Launched run, WatchService writes) throws Exception {
    String aim = AIMS.get(random.nextInt(AIMS.size()));
    int left = aim.endsWith("-wal") ? 1 + random.nextInt(3) : 1;
    long delay = random.nextBoolean() ? 0 : (long) Math.pow(10, 5 + 3 * random.nextDouble());
    for (int idle = 0; left > 0 && idle < 300 && run.process().isAlive(); idle++) {
      WatchKey key = writes.poll(10, TimeUnit.MILLISECONDS);
      if (key != null) {
        left -=
            (int)
                key.pollEvents().stream()
                    .filter(event -> aim.equals(String.valueOf(event.context())))
                    .count();
        key.reset();
        idle = 0;
      }
    }
    LockSupport.parkNanos(delay);
    int code = run.process().destroyForcibly().waitFor();
    assertTrue(code == KILLED || code == 0, run.err());
    assertFalse(run.err().contains("warning"), run.err());
    return code == KILLED && left <= 0;
  }

  /** The file, each stored turn with its rows, and the size of the index. */
  private List<String> result() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(root.resolve("JEVMEM.md")));
    try (State state = State.open(Project.at(root))) {
      Journal journal = new Journal(state.database());
      for (Journal.Entry entry : journal.latest(Integer.MAX_VALUE)) {
        lines.add(entry.turn() + " " + entry.status() + " " + entry.outcome().saved());
      }
      lines.add(journal.waiting() + " waiting, " + new Index(state.database()).size() + " indexed");
    }
    lines.add(jevmem("history", "--json", "ticket7").ok().field("turn").get(0));
    return lines;
  }
}
