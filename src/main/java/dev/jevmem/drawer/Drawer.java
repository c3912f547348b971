package dev.jevmem.drawer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.ErrorLog;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Damaged;
import dev.jevmem.state.Database;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tool output that was set aside, in {@code .jevmem/drawer.db}. It is apart from the state, so that
 * it never waits for a replay. The size and age limits apply whenever it is opened or added to. An
 * output that goes leaves its id and figures behind.
 */
public final class Drawer implements AutoCloseable {
  private static final String FILE = "drawer.db";
  private static final int VERSION = 1;
  private static final int TITLE_CHARACTERS = 120;
  private static final String SCHEMA =
      """
      CREATE TABLE IF NOT EXISTS outputs (
        id TEXT PRIMARY KEY,
        source TEXT NOT NULL,
        saved INTEGER NOT NULL,
        tokens INTEGER NOT NULL,
        fetches INTEGER NOT NULL DEFAULT 0);
      CREATE TABLE IF NOT EXISTS texts (
        id TEXT PRIMARY KEY,
        title TEXT NOT NULL,
        text BLOB NOT NULL);
      """;

  private final Database database;
  private final long mostBytes;
  private final double mostDays;

  /**
   * An output to save.
   *
   * @param source the part of jevmem that shortened it
   * @param title the command or file that it came from
   * @param charactersSaved how much shorter this made the agent's context
   */
  public record Entry(
      String id, String source, String title, Original original, long charactersSaved) {}

  /** A number of outputs, and the bytes of their text. */
  public record Amount(int outputs, long bytes) {}

  /** As much of a range as a budget holds. */
  public record Page(Excerpt excerpt, boolean isCut) {}

  record Stored(String id, String title, Lines lines) {}

  private Drawer(String path, Config config, Runnable onDamage) throws IOException {
    try {
      database = new Database(path).onDamage(onDamage, () -> true);
    } catch (Damaged e) {
      onDamage.run();
      throw e;
    }
    mostBytes = mostBytes(config);
    mostDays = config.number("/drawer/maxDays");
    try {
      // Or else cleaned text would stay in the file's free space.
      database.script("PRAGMA secure_delete = FAST");
      int version = database.first("PRAGMA user_version", row -> row.getInt(1)).orElse(0);
      if (version > VERSION) {
        throw new Failure(".jevmem/" + FILE + " was written by a newer jevmem; upgrade this one");
      } else if (version == 0) {
        database.script("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");
        database.transaction(() -> database.script(SCHEMA + "PRAGMA user_version = " + VERSION));
      }
      drop(overLimits());
    } catch (IOException | RuntimeException e) {
      database.close();
      throw e;
    }
  }

  public static Drawer open(Project project, Config config) throws IOException {
    Path file = project.createStateFolder().resolve(FILE);
    try {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException asItUsuallyDoes) {
      // Asking first would race with another process.
    }
    return new Drawer(file.toString(), config, () -> setAside(project, file));
  }

  /** The next opening starts an empty drawer. */
  private static void setAside(Project project, Path file) {
    Path kept = file.resolveSibling("drawer.damaged-" + System.currentTimeMillis() + ".db");
    if (file.toFile().renameTo(kept.toFile())) {
      ErrorLog.add(
          project,
          "the drawer was damaged, and is kept as "
              + kept
              + "; the outputs in it can no longer be fetched");
    }
  }

  public static boolean exists(Project project) {
    return Files.exists(project.stateFolder().resolve(FILE));
  }

  /** For those who only look, and so must not create anything. */
  public static Drawer openIfThere(Project project, Config config) throws IOException {
    return exists(project) ? open(project, config) : scratch(config);
  }

  /** An empty drawer that is thrown away. */
  public static Drawer scratch(Config config) throws IOException {
    return new Drawer("", config, () -> {});
  }

  public static long mostBytes(Config config) {
    return (long) (config.number("/drawer/maxMegabytes") * (1 << 20));
  }

  public static String newId() {
    return Ids.of(8, System.nanoTime(), ThreadLocalRandom.current().nextLong());
  }

  /** Saves all or none. An id that is there already is an output that has grown. */
  public void save(List<Entry> entries) throws IOException {
    database.transaction(
        () -> {
          for (Entry entry : entries) {
            database.run(
                "INSERT INTO outputs (id, source, saved, tokens) VALUES (?1, ?2, ?3, ?4)"
                    + " ON CONFLICT DO UPDATE SET saved = ?3, tokens = tokens + ?4",
                entry.id(),
                entry.source(),
                Times.now(),
                Tokens.in(entry.charactersSaved()));
            database.run(
                "INSERT OR REPLACE INTO texts VALUES (?, ?, ?)",
                entry.id(),
                Texts.head(RowFormat.oneLine(Scrubber.scrub(entry.title())), TITLE_CHARACTERS),
                entry.original().copy().getBytes(UTF_8));
          }
          Set<String> over = overLimits();
          if (entries.stream().map(Entry::id).anyMatch(over::contains)) {
            throw new Failure(
                "output was left whole, as the drawer cannot hold it; raise drawer.maxMegabytes or drawer.maxDays");
          }
          drop(over);
        });
  }

  private Set<String> overLimits() {
    return Set.copyOf(
        database.list(
            """
            SELECT id FROM (
              SELECT id, saved, sum(length(text)) OVER (ORDER BY saved DESC, outputs.rowid DESC) AS bytes
              FROM texts JOIN outputs USING (id))
            WHERE bytes > ? OR saved <= ?
            """,
            row -> row.getString(1),
            mostBytes,
            daysAgo(mostDays)));
  }

  private static long daysAgo(double days) {
    return Times.now().toEpochMilli() - (long) (days * Duration.ofDays(1).toMillis());
  }

  private void drop(Collection<String> ids) throws IOException {
    forEach(ids, "DELETE FROM texts WHERE id = ?");
  }

  private void forEach(Collection<String> ids, String statement) throws IOException {
    if (!ids.isEmpty()) {
      database.transaction(() -> ids.forEach(id -> database.run(statement, id)));
    }
  }

  /** Removes the outputs that are at least this old, and says how much that was. */
  public Amount clean(double days) throws IOException {
    Amount before = held();
    drop(
        database.list(
            "SELECT id FROM texts JOIN outputs USING (id) WHERE saved <= ?",
            row -> row.getString(1),
            days == 0 ? Long.MAX_VALUE : daysAgo(days)));
    Amount after = held();
    return new Amount(before.outputs() - after.outputs(), before.bytes() - after.bytes());
  }

  private Amount held() {
    return database
        .first(
            "SELECT count(*), total(length(text)) FROM texts",
            row -> new Amount(row.getInt(1), row.getLong(2)))
        .orElseThrow();
  }

  /** The lines of a range, less their first {@code offset} characters. */
  public Page show(String id, Range range, int offset, int mostCharacters) throws IOException {
    Stored stored = require(id);
    Lines lines = stored.lines();
    int end = lines.start(Math.min(range.to(), lines.count()) + 1);
    if ((long) lines.start(range.from()) + offset >= end) {
      throw new Failure(
          "that is past the end of " + stored.id() + "; its lines are 1-" + lines.count());
    }
    int start = lines.start(range.from()) + offset;
    int cut = lines.cut(start, end, mostCharacters);
    countFetches(List.of(stored.id()));
    return new Page(Excerpt.of(stored.id(), stored.title(), lines, start, cut), cut < end);
  }

  /** The best pieces first, from one output or from all. */
  public List<Excerpt> search(String query, @Nullable String id, int mostCharacters)
      throws IOException {
    List<String> ids =
        id != null
            ? List.of(require(id).id())
            : database.list(
                "SELECT id FROM texts JOIN outputs USING (id) ORDER BY saved DESC, outputs.rowid DESC",
                row -> row.getString(1));
    Search search = new Search(query, mostCharacters);
    ids.forEach(each -> find(each).ifPresent(search::scan));
    List<Excerpt> best = search.best();
    countFetches(best.stream().map(Excerpt::id).distinct().toList());
    return best;
  }

  private void countFetches(List<String> ids) throws IOException {
    forEach(ids, "UPDATE outputs SET fetches = fetches + 1 WHERE id = ?");
  }

  private Optional<Stored> find(String id) {
    return database.first(
        "SELECT title, text FROM texts WHERE id = ?",
        row -> new Stored(id, row.getString(1), new Lines(new String(row.getBytes(2), UTF_8))),
        id);
  }

  private Stored require(String given) {
    String id = given.strip().toLowerCase(Locale.ROOT).replaceFirst("^id[: ]+", "");
    return find(id)
        .orElseThrow(
            () ->
                new Failure(
                    database.exists("SELECT 1 FROM outputs WHERE id = ?", id)
                        ? id
                            + " was cleaned from the drawer, by its limits or by `drawer clean`; run the command or read the file again"
                        : "the drawer has no output '" + id + "'; copy the id from its label"));
  }

  public Savings savings() {
    return new Savings(
        database.list(
            "SELECT source, count(*), sum(tokens), sum(fetches > 0), sum(fetches) FROM outputs GROUP BY source",
            row ->
                new Savings.Part(
                    row.getString(1), row.getInt(2), row.getLong(3), row.getInt(4), row.getInt(5))),
        held());
  }

  @Override
  public void close() {
    database.close();
  }
}
