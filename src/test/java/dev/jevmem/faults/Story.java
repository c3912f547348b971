package dev.jevmem.faults;

import dev.jevmem.support.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/**
 * Conversations with decisions, reversals, repeats, rollbacks and small talk, a chapter at a time.
 */
final class Story {
  private static final List<String> FACTS =
      List.of(
          "We decided to use SQLite as the primary database.",
          "Switch the primary database to Postgres, SQLite locks under load.",
          "We will use Redis for the session cache.",
          "Switch the session cache to Memcached.",
          "Customer phone numbers must never appear in the logs.",
          "From now on, write commit messages in the imperative mood.",
          "Uploads must never be larger than %d MB.",
          "We decided to keep backups for %d days.",
          "TODO for later: add pagination to report %d.",
          "The importer crashes on batch %d because the header row is missing.");

  private final Random random;
  private final Path folder;
  private final Path home;
  private final Log log = new Log();
  private int chapters;
  private int turns;

  Story(long seed, Path folder, Path home) {
    this.random = new Random(seed);
    this.folder = folder;
    this.home = home;
  }

  /** Every third chapter starts a new log. */
  void addChapter() throws IOException {
    String thread = "thread" + chapters / 3;
    if (chapters++ % 3 == 0) {
      log.meta(thread, folder);
    }
    for (int i = 0; i < 30; i++) {
      String fact =
          FACTS.get(random.nextInt(FACTS.size())).replace("%d", "" + (2 + random.nextInt(90)));
      log.turn("turn" + turns, i % 6 == 0 ? fact : "thanks", "Done, see ticket" + turns + ".");
      turns++;
      if (i % 6 == 0 && random.nextInt(8) == 0) {
        log.rollBack(1);
      }
    }
    log.appendTo(
        home.resolve(
            ".codex/sessions/2026/09/01/rollout-2026-09-01T10-00-00-" + thread + ".jsonl"));
  }
}
