package dev.jevmem.state;

import dev.jevmem.base.Json;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Times;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Taste;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.transcript.Turn;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The person's verdicts on decisions, and what was last learned from them. */
public record Labels(Database database) {

  /**
   * What should have come of an exchange.
   *
   * @param row the text of the row that is meant, or empty for the exchange as a whole
   * @param kind null if nothing should have been saved
   */
  public record Label(String command, Exchange exchange, String row, @Nullable Kind kind) {}

  /** A fit that was kept, with its cross-validated errors. */
  public record Fit(Instant at, int labels, int errorsBefore, int errorsAfter, Taste taste) {}

  public void put(String subject, Label label) {
    database.run(
        "INSERT OR REPLACE INTO labels VALUES (?, ?, ?)", subject, Times.now(), Json.write(label));
  }

  /** Removes the labels that hold a turn's words. */
  public void removeQuoting(Turn turn) {
    database.run(
        "DELETE FROM labels WHERE label ->> '$.exchange.user' = nullif(?1, '') AND label ->> '$.exchange.reply' = ?2 OR label ->> '$.exchange.previous' = nullif(?2, '')",
        turn.user(),
        Objects.requireNonNullElse(turn.assistant(), ""));
  }

  public List<Label> all() {
    return database.list(
        "SELECT label FROM labels ORDER BY ts, subject",
        row -> Json.readStored(row.getString(1), Label.class));
  }

  public Optional<Fit> lastFit() {
    return database.first(
        "SELECT value FROM settings WHERE key = 'fit'",
        row -> Json.readStored(row.getString(1), Fit.class));
  }

  public void keep(Fit fit) {
    database.run("INSERT OR REPLACE INTO settings VALUES ('fit', ?)", Json.write(fit));
  }

  /** Weights that were fitted to another encoder mean nothing to this one. The labels still do. */
  public Optional<Taste> taste() {
    return lastFit().map(Fit::taste).filter(taste -> taste.model().equals(Encoder.version()));
  }
}
