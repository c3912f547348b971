package dev.jevmem.state;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.decide.Exchange;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every turn that has been taken, and how far it has got. A turn is stored with the cursor that
 * passes it, then its outcome is stored, then the file is changed, and only then is it done. Each
 * step can be repeated, so a crash at any point neither loses nor doubles it.
 */
public record Journal(Database database) {
  static final String ENTRY = "SELECT turn, status, off_record, outcome, undo, stage FROM turns ";

  /** How far a turn has got. */
  public enum Stage {
    TO_DECIDE,
    TO_WRITE,
    DONE
  }

  /**
   * A stored turn.
   *
   * @param turn with the status that it was read with; {@code status} is the current one
   * @param undo an earlier outcome of this turn that must leave the file first
   */
  public record Entry(
      Turn turn,
      Turn.Status status,
      boolean offRecord,
      Outcome outcome,
      Outcome undo,
      Stage stage) {}

  static Entry entry(ResultSet row) throws SQLException {
    return new Entry(
        Json.readStored(row.getString(1), Turn.class),
        Turn.Status.valueOf(row.getString(2)),
        row.getBoolean(3),
        outcome(row.getString(4)),
        outcome(row.getString(5)),
        Stage.valueOf(row.getString(6)));
  }

  private static Outcome outcome(@Nullable String json) {
    return json == null ? Outcome.NONE : Json.readStored(json, Outcome.class);
  }

  public Optional<Entry> find(String turn) {
    return database.first(ENTRY + "WHERE id = ?", Journal::entry, turn);
  }

  /** The turn that a person means: by a row's id, by the start of its own, or as {@code last}. */
  public Optional<Entry> lookUp(String id) {
    List<Entry> found =
        id.equals("last")
            ? latest(1)
            : sourceOf(id)
                .map(List::of)
                .orElseGet(
                    () ->
                        database.list(
                            ENTRY + "WHERE id >= ?1 AND id < ?1 || '~' LIMIT 2",
                            Journal::entry,
                            id));
    if (found.size() > 1) {
      throw new Failure("several turns' ids start with " + id + "; give more of the id");
    }
    return found.stream().findFirst();
  }

  public Optional<Entry> sourceOf(String row) {
    return database.first(
        ENTRY + "WHERE id IN (SELECT turn FROM turn_rows WHERE row = ? AND saved)",
        Journal::entry,
        row);
  }

  /** The newest turns that are done, oldest first. */
  public List<Entry> latest(int most) {
    return database.list(
        ENTRY
            + "WHERE seq IN (SELECT seq FROM turns WHERE stage = 'DONE' ORDER BY ts DESC, seq DESC LIMIT ?) ORDER BY ts, seq",
        Journal::entry,
        most);
  }

  /** The figures of one decided turn. */
  public record Summary(String decider, double millis, int rows) {}

  public List<Summary> summaries() {
    return database.list(
        "SELECT outcome ->> 'decider', outcome ->> 'millis', json_array_length(outcome, '$.saved') FROM turns WHERE outcome IS NOT NULL",
        row -> new Summary(row.getString(1), row.getDouble(2), row.getInt(3)));
  }

  /** A stored turn as the decider reads it. */
  public Exchange exchange(Turn turn) {
    return new Exchange(
        turn.user(),
        Objects.requireNonNullElse(turn.assistant(), ""),
        previous(turn).map(Turn::assistant).orElse(""));
  }

  /** The oldest turns at a stage that is not the last. */
  public List<Entry> oldest(Stage stage, int most) {
    return database.list(
        ENTRY + "WHERE stage != 'DONE' AND stage = ? ORDER BY ts, seq LIMIT ?",
        Journal::entry,
        stage.name(),
        most);
  }

  public int waiting() {
    return database
        .first("SELECT count(*) FROM turns WHERE stage != 'DONE'", row -> row.getInt(1))
        .orElse(0);
  }

  /** The turn before this one in its thread or, for the first of a fork, in the parent. */
  private Optional<Turn> previous(Turn turn) {
    String before =
        ENTRY
            + "WHERE thread = ? AND status != 'ROLLED_BACK' AND (ts, seq) < (SELECT ts, seq FROM turns WHERE id = ?) ORDER BY ts DESC, seq DESC LIMIT 1";
    return database
        .first(before, Journal::entry, turn.origin().thread(), turn.id())
        .or(() -> database.first(before, Journal::entry, turn.origin().parent(), turn.id()))
        .map(Entry::turn);
  }

  /** Whether the same message has been taken under another id, from a copy or from its original. */
  public boolean hasEcho(Origin origin) {
    return !origin.echo().isEmpty()
        && database.exists(
            "SELECT 1 FROM turns WHERE echo = ? AND thread != ? AND (maybe_copy OR ?)",
            origin.echo(),
            origin.thread(),
            origin.maybeCopy());
  }

  public void add(Turn turn, boolean offRecord) {
    Origin origin = turn.origin();
    boolean reverted =
        database.exists(
            "SELECT 1 FROM reverts WHERE thread = ? AND log > ? AND from_ordinal <= ?",
            origin.thread(),
            origin.log(),
            origin.ordinal());
    database.run(
        "INSERT INTO turns (id, ts, thread, log, ordinal, echo, maybe_copy, status, off_record, turn, stage) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'TO_DECIDE')",
        turn.id(),
        turn.ts(),
        origin.thread(),
        origin.log(),
        origin.ordinal(),
        origin.echo(),
        origin.maybeCopy(),
        (reverted ? Turn.Status.ROLLED_BACK : turn.status()).name(),
        offRecord,
        Json.write(turn));
  }

  /** Stores a later reading of a turn that was taken before it had ended. */
  public void revise(Turn turn, boolean decideAgain) {
    database.run(
        "UPDATE turns SET turn = ?, status = iif(status = 'ROLLED_BACK', status, ?) WHERE id = ?",
        Json.write(turn),
        turn.status().name(),
        turn.id());
    if (decideAgain) {
      decideAgain(turn.id());
    }
  }

  /** Leaves only what keeps the turn from being taken again. */
  public void erase(Turn turn) {
    database.run(
        "UPDATE turns SET turn = ?, off_record = 1, outcome = ?, undo = NULL, stage = 'DONE' WHERE id = ?",
        Json.write(turn.withoutText()),
        Json.write(Outcome.skip("off the record")),
        turn.id());
  }

  public boolean isPurged(String thread) {
    return database.exists("SELECT 1 FROM purged WHERE thread = ?", thread);
  }

  /** Migration gives old turns ordinals, which later rollbacks refer to. */
  public void number(Turn turn) {
    database.run(
        "UPDATE turns SET ordinal = ?1 WHERE id = ?2 AND thread = ?3 AND ordinal != ?1",
        turn.origin().ordinal(),
        turn.id(),
        turn.origin().thread());
  }

  public void withdraw(String thread, String turn) {
    rollBack("id = ? AND thread = ?", turn, thread);
  }

  public void revert(Event.Reverted revert) {
    database.run(
        "INSERT OR IGNORE INTO reverts VALUES (?, ?, ?)",
        revert.thread(),
        revert.log(),
        revert.fromOrdinal());
    rollBack(
        "thread = ? AND log < ? AND ordinal >= ?",
        revert.thread(),
        revert.log(),
        revert.fromOrdinal());
  }

  /** After a migration, a turn that got no ordinal is one that the log has dropped. */
  public void withdrawUnnumbered(String thread, String log) {
    rollBack("thread = ? AND log = ? AND ordinal < 0", thread, log);
  }

  private void rollBack(String condition, Object... values) {
    for (String turn :
        database.list(
            "SELECT id FROM turns WHERE status != 'ROLLED_BACK' AND " + condition,
            row -> row.getString(1),
            values)) {
      database.run(
          "UPDATE turns SET status = 'ROLLED_BACK', stage = 'TO_DECIDE' WHERE id = ?", turn);
      // A turn that was skipped for saying the same must now say it itself.
      database
          .list(
              "SELECT turn FROM turn_rows WHERE NOT saved AND row IN (SELECT row FROM turn_rows WHERE turn = ? AND saved)",
              row -> row.getString(1),
              turn)
          .forEach(this::decideAgain);
    }
  }

  public void decideAgain(String turn) {
    database.run("UPDATE turns SET stage = 'TO_DECIDE' WHERE id = ?", turn);
  }

  public void plan(String turn, Outcome outcome, Outcome undo) {
    database.run(
        "UPDATE turns SET outcome = ?, undo = ?, stage = 'TO_WRITE' WHERE id = ?",
        Json.write(outcome),
        Json.write(undo),
        turn);
    database.run("DELETE FROM turn_rows WHERE turn = ?", turn);
    outcome
        .saved()
        .forEach(
            saved ->
                database.run(
                    "INSERT OR IGNORE INTO turn_rows VALUES (?, ?, 1)", saved.row().id(), turn));
    outcome
        .restated()
        .forEach(
            row -> database.run("INSERT OR IGNORE INTO turn_rows VALUES (?, ?, 0)", row, turn));
  }

  public void finish(String turn) {
    database.run("UPDATE turns SET stage = 'DONE', undo = NULL WHERE id = ?", turn);
  }

  /**
   * Queues a turn as if it were new. Those of its rows that are still in the file stay as they are.
   */
  public void restore(String turn) {
    database.run(
        "UPDATE turns SET stage = 'TO_DECIDE', outcome = NULL WHERE id = ? AND stage = 'DONE'",
        turn);
  }

  /** Each row that was ever saved and never retired, with the turn that it came from. */
  public List<Map.Entry<String, String>> restorableRows() {
    return database.list(
        "SELECT row, turn FROM turn_rows WHERE saved AND row NOT IN (SELECT row FROM retired)",
        row -> Map.entry(row.getString(1), row.getString(2)));
  }

  /** Remembered here too, since the retired line itself can leave the file. */
  public void markRetired(String row, boolean retired) {
    database.run(
        retired ? "INSERT OR IGNORE INTO retired VALUES (?)" : "DELETE FROM retired WHERE row = ?",
        row);
  }

  /** The ids that a rolled-back turn's rows have, wherever they turn up. */
  public void markWithdrawn(List<String> rows, Instant ts) {
    rows.forEach(row -> database.run("INSERT OR IGNORE INTO withdrawn VALUES (?, ?)", row, ts));
  }

  public Map<String, Instant> withdrawn() {
    return database
        .list(
            "SELECT row, ts FROM withdrawn",
            row -> Map.entry(row.getString(1), Instant.ofEpochMilli(row.getLong(2))))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  public boolean isRetired(String row) {
    return database.exists("SELECT 1 FROM retired WHERE row = ?", row);
  }
}
