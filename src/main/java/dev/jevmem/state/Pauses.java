package dev.jevmem.state;

import java.time.Instant;
import java.util.Optional;

/** The stretches of time that are off the record. */
public record Pauses(Database database) {

  public Optional<Instant> pausedSince() {
    return database.first(
        "SELECT began FROM pauses WHERE ended IS NULL",
        row -> Instant.ofEpochMilli(row.getLong(1)));
  }

  /** False if it was paused already. */
  public boolean pause(Instant now) {
    return database.run(
            "INSERT INTO pauses SELECT ?, NULL WHERE NOT EXISTS (SELECT 1 FROM pauses WHERE ended IS NULL)",
            now)
        > 0;
  }

  /** False if it was not paused. */
  public boolean resume(Instant now) {
    return database.run("UPDATE pauses SET ended = ? WHERE ended IS NULL", now) > 0;
  }

  /** Whether any moment from this one on is off the record. */
  public boolean anySince(Instant time) {
    return database.exists("SELECT 1 FROM pauses WHERE ended IS NULL OR ended > ?", time);
  }

  public boolean covers(Instant time) {
    return database.exists(
        "SELECT 1 FROM pauses WHERE began <= ?1 AND (ended IS NULL OR ended > ?1)", time);
  }
}
