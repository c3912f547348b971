package dev.jevmem.base;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Timestamps as rows and logs write them. */
public final class Times {
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Times() {}

  public static String format(Instant time) {
    return MILLIS.format(time);
  }

  /** An ISO time or date. One with no offset is in {@code zone}. */
  public static Optional<Instant> parse(String text, ZoneId zone) {
    try {
      Instant time;
      if (text.length() <= 10) {
        time = LocalDate.parse(text).atStartOfDay(zone).toInstant();
      } else if (text.endsWith("Z") || text.indexOf('+', 10) > 0 || text.indexOf('-', 10) > 0) {
        time = OffsetDateTime.parse(text).toInstant();
      } else {
        time = LocalDateTime.parse(text).atZone(zone).toInstant();
      }
      return Optional.of(time.truncatedTo(ChronoUnit.MILLIS));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  public static Optional<Instant> parse(String text) {
    return parse(text, ZoneOffset.UTC);
  }

  /** A date or time as a person types it; none means all of time. */
  public static Optional<Instant> since(@Nullable String typed) {
    return typed == null
        ? Optional.of(Instant.EPOCH)
        : parse(typed.strip(), ZoneId.systemDefault());
  }

  public static Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }
}
