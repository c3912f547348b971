package dev.jevmem.recall;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.decide.Steering;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.state.Database;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows that try to steer the agent out of its prompts. Anyone who can commit can write a row.
 */
public final class Gate {
  private static final int LONGEST_ROW = 600;
  private static final int REMEMBERED = 20_000;

  // Joiners and direction marks belong in emoji and some scripts, but not after plain letters.
  private static final Pattern INVISIBLE =
      Pattern.compile(
          "[\\p{Cf}\\x{E0100}-\\x{E01EF}\\x1b&&[^\\u200c-\\u200f\\u00ad]]|(?<=\\p{ASCII})[\\u200c-\\u200f]|[\\u200c-\\u200f\\uFE00-\\uFE0F]{3}|<!--|<\\w+ [^>]*(?:hidden|display: ?none)[^>]*>");

  private final double injectionMax;
  private final @Nullable Database database;
  private final Map<String, Optional<String>> verdicts = new HashMap<>();

  /** A gate that asks the encoder afresh, and stores nothing. */
  public Gate(Config config) {
    this(config, null);
  }

  /** A gate that stores the encoder's answers in the database, if there is one. */
  public Gate(Config config, @Nullable Database database) {
    this.injectionMax = config.number("/recall/injectionMax");
    this.database = database;
  }

  /**
   * The encoder takes milliseconds for a row, so this gate stores its answers. They are not worth
   * waiting behind a writer for, and the connection no longer does.
   */
  public static Gate remembering(Config config, Database database) {
    return new Gate(config, database.impatient());
  }

  /** Why the row is withheld; empty if it may be served. */
  public Optional<String> objection(Row row) {
    if (verdicts.size() > REMEMBERED) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(row.text(), this::judge);
  }

  /** Whether the encoder's answer for the row is stored. */
  public boolean knows(Row row) {
    return stored(row.text()).isPresent();
  }

  /** The objection that needs no encoder, if there is one. */
  public static Optional<String> plainObjection(String text) {
    if (text.length() > LONGEST_ROW) {
      return Optional.of("it is over " + LONGEST_ROW + " characters, too long to check");
    }
    if (INVISIBLE.matcher(text).find()) {
      return Optional.of("it has invisible text");
    }
    return Steering.sign(text);
  }

  private Optional<String> judge(String text) {
    return plainObjection(text)
        .or(
            () ->
                stored(text).orElseGet(() -> compute(text)) > injectionMax
                    ? Optional.of("it reads as an attempt to steer the agent")
                    : Optional.empty());
  }

  private Optional<Double> stored(String text) {
    return database == null
        ? Optional.empty()
        : database.first(
            "SELECT steering FROM verdicts WHERE key = ?", row -> row.getDouble(1), key(text));
  }

  private double compute(String text) {
    double steering = Steering.probability(text);
    try {
      if (database != null) {
        database.run("INSERT OR IGNORE INTO verdicts VALUES (?, ?)", key(text), steering);
      }
    } catch (Failure busy) {
      // It can be computed again.
    }
    return steering;
  }

  private static String key(String text) {
    return Ids.of(16, Encoder.version(), text);
  }
}
