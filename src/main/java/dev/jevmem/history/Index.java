package dev.jevmem.history;

import dev.jevmem.encoder.Topics;
import dev.jevmem.state.Database;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the history index up with the journal. Triggers queue each new or changed turn. Its words
 * are indexed at once, which is quick, and its topic when there is time.
 */
public final class Index {
  private static final int WORDS_BATCH = 500;
  private static final int TOPICS_BATCH = 32;

  private final Database database;
  private final Vectors vectors;
  // For work in the background, which gives the memory back when it is done.
  private @Nullable Topics model;

  public Index(Database database) {
    this.database = database;
    this.vectors = new Vectors(database);
  }

  /** Makes every turn searchable by its words. */
  public void readWords() throws IOException {
    while (database.exists("SELECT 1 FROM history_unread LIMIT 1")) {
      database.transaction(
          () ->
              database
                  .list(
                      "SELECT seq FROM history_unread LIMIT ?", row -> row.getLong(1), WORDS_BATCH)
                  .forEach(this::read));
    }
  }

  private void read(long seq) {
    database.run("DELETE FROM history_unread WHERE seq = ?", seq);
    // Only where needed: a deletion makes the index write out all that it has gathered.
    if (database.exists("SELECT 1 FROM history_words_docsize WHERE id = ?", seq)) {
      database.run("DELETE FROM history_words WHERE rowid = ?", seq);
      database.run("DELETE FROM history_unembedded WHERE seq = ?", seq);
      vectors.remove(seq);
    }
    database
        .first(Said.SELECT + "WHERE seq = ? AND " + Said.SPOKEN, Said::read, seq)
        .ifPresent(
            said -> {
              database.run(
                  "INSERT INTO history_words (rowid, text) VALUES (?, ?)",
                  seq,
                  Tokenizer.forIndex(said.text()));
              database.run("INSERT OR IGNORE INTO history_unembedded VALUES (?)", seq);
            });
  }

  /** How many turns can be found by their words alone. */
  public int unembedded() {
    return database
        .first("SELECT count(*) FROM history_unembedded", row -> row.getInt(1))
        .orElse(0);
  }

  public int size() {
    return database
        .first("SELECT count(*) FROM history_words_docsize", row -> row.getInt(1))
        .orElse(0);
  }

  /** Embeds the newest waiting turn, unless told to stop first. False if there is none. */
  public boolean embedNext(BooleanSupplier stop) throws IOException {
    List<Said> next = waiting(1);
    for (Said said : next) {
      model = model == null ? new Topics() : model;
      List<long[]> passages = Topics.passages(said.message(), said.reply());
      List<float[]> topics =
          passages.stream().takeWhile(unused -> !stop.getAsBoolean()).map(model::of).toList();
      if (topics.size() == passages.size()) {
        database.transaction(() -> keep(said, topics));
      }
    }
    return !next.isEmpty();
  }

  /** Unloads the model that {@link #embedNext} has loaded. False if it was not loaded. */
  public boolean rest() {
    Topics loaded = model;
    model = null;
    if (loaded != null) {
      loaded.close();
    }
    return loaded != null;
  }

  /** Embeds every waiting turn, on all cores. {@code progress} hears how many are left. */
  public void embedAll(Consumer<Integer> progress) throws IOException {
    int left = unembedded();
    for (List<Said> next = waiting(TOPICS_BATCH); !next.isEmpty(); next = waiting(TOPICS_BATCH)) {
      List<Said> batch = next;
      List<List<float[]>> topics =
          batch.parallelStream()
              .map(
                  said ->
                      Topics.passages(said.message(), said.reply()).stream()
                          .map(Topics.shared()::of)
                          .toList())
              .toList();
      database.transaction(
          () -> IntStream.range(0, batch.size()).forEach(i -> keep(batch.get(i), topics.get(i))));
      left -= batch.size();
      progress.accept(Math.max(0, left));
    }
  }

  private List<Said> waiting(int most) {
    return database.list(
        Said.SELECT + "WHERE seq IN (SELECT seq FROM history_unembedded ORDER BY seq DESC LIMIT ?)",
        Said::read,
        most);
  }

  /** Another process may have embedded, revised or purged the turn meanwhile. */
  private void keep(Said said, List<float[]> topics) {
    boolean same =
        database
            .first(Said.SELECT + "WHERE seq = ?", Said::read, said.seq())
            .filter(said::equals)
            .isPresent();
    if (same && database.run("DELETE FROM history_unembedded WHERE seq = ?", said.seq()) > 0) {
      vectors.put(said.seq(), said.turn().ts(), topics);
    }
  }
}
