package dev.jevmem.recall;

import dev.jevmem.decide.Steering;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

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
  private final Map<String, Optional<String>> verdicts = new HashMap<>();

  public Gate(Config config) {
    this.injectionMax = config.number("/recall/injectionMax");
  }

  /** Why the row is withheld; empty if it may be served. */
  public Optional<String> objection(Row row) {
    if (verdicts.size() > REMEMBERED) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(row.text(), this::judge);
  }

  private Optional<String> judge(String text) {
    if (text.length() > LONGEST_ROW) {
      return Optional.of("it is over " + LONGEST_ROW + " characters, too long to check");
    }
    if (INVISIBLE.matcher(text).find()) {
      return Optional.of("it has invisible text");
    }
    return Steering.sign(text)
        .or(
            () ->
                Steering.probability(text) > injectionMax
                    ? Optional.of("it reads as an attempt to steer the agent")
                    : Optional.empty());
  }
}
