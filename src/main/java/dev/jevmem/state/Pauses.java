package dev.jevmem.state;

import dev.jevmem.base.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The stretches of time that are off the record. */
public record Pauses(Database database) {
  // One that was ended while the clock was ahead comes into force again when the clock is set
  // right.
  private static final String IN_FORCE = "ended IS NULL OR (began <= ?1 AND ended > ?1)";
  private static final long DRIFT_MILLIS = 2000;

  public Optional<Instant> pausedSince() {
    return database.first(
        "SELECT began FROM pauses WHERE " + IN_FORCE,
        row -> Instant.ofEpochMilli(row.getLong(1)),
        Times.now());
  }

  /** False if it was paused already. */
  public boolean pause(Instant now) {
    boolean isNew =
        database.run(
                "INSERT INTO pauses SELECT ?, NULL WHERE NOT EXISTS (SELECT 1 FROM pauses WHERE ended IS NULL)",
                now)
            > 0;
    if (isNew) {
      database.run(
          "INSERT OR REPLACE INTO settings VALUES ('paused', json_array(?, ?, ?))",
          boot(),
          now,
          uptimeMillis());
    }
    return isNew;
  }

  /** False if it was not paused. */
  public boolean resume(Instant now) {
    lengthIfClockWentBack(now)
        .ifPresent(
            length -> {
              database.run(
                  "UPDATE pauses SET ended = began + ? WHERE ended IS NULL", length.toMillis());
              database.run("INSERT INTO pauses VALUES (?, NULL)", now.minus(length));
            });
    return database.run("UPDATE pauses SET ended = ?1 WHERE " + IN_FORCE, now) > 0;
  }

  /** How long the open pause has really lasted, if that is longer than the clock says. */
  private Optional<Duration> lengthIfClockWentBack(Instant now) {
    return database.first(
        "SELECT ?1 - (value ->> 2) FROM settings, pauses WHERE key = 'paused' AND ended IS NULL AND began = value ->> 1 AND value ->> 0 = ?2 AND ?1 - (value ->> 2) > ?3 - began + ?4",
        row -> Duration.ofMillis(row.getLong(1)),
        uptimeMillis(),
        boot(),
        now,
        DRIFT_MILLIS);
  }

  /** No setting of the clock moves this. It is the same in all processes until the next boot. */
  private static long uptimeMillis() {
    return System.nanoTime() / 1_000_000;
  }

  private static String boot() {
    try {
      return Files.readString(Path.of("/proc/sys/kernel/random/boot_id"));
    } catch (IOException notLinux) {
      return "";
    }
  }

  /** Whether any moment from this one on is off the record. */
  public boolean anySince(Instant time) {
    return database.exists("SELECT 1 FROM pauses WHERE ended IS NULL OR ended > ?", time);
  }

  public boolean covers(Instant time) {
    return database.exists(
            "SELECT 1 FROM pauses WHERE began <= ?1 AND (ended IS NULL OR ended > ?1)", time)
        || wasSaidAfterClockWentBack(time);
  }

  private boolean wasSaidAfterClockWentBack(Instant time) {
    Instant now = Times.now();
    return database.exists("SELECT 1 FROM pauses WHERE ended IS NULL")
        && lengthIfClockWentBack(now)
            .filter(length -> !time.isBefore(now.minus(length)))
            .isPresent();
  }
}
