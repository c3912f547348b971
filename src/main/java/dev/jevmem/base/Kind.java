package dev.jevmem.base;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a fact is. The order is that of the encoder's outputs. */
public enum Kind {
  DECISION,
  CONSTRAINT,
  PREFERENCE,
  BUG,
  ARCHITECTURE,
  TODO,
  DEAD_END;

  private final String label = name().toLowerCase(Locale.ROOT).replace('_', '-');

  @JsonValue
  public String label() {
    return label;
  }

  /** Whether the agent's reply alone can supply this kind. The others need the person's word. */
  public boolean isFinding() {
    return this == BUG || this == ARCHITECTURE || this == DEAD_END;
  }

  public static Optional<Kind> parse(String text) {
    for (Kind kind : values()) {
      if (kind.label.equalsIgnoreCase(text.strip())) {
        return Optional.of(kind);
      }
    }
    return Optional.empty();
  }

  public static String labels() {
    return Stream.of(values()).map(Kind::label).collect(Collectors.joining(", "));
  }
}
