package dev.jevmem.base;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Timestamps as rows and logs write them. */
public final class Times {
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private static final Pattern USUAL =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z");

  private Times() {}

  public static String format(Instant time) {
    return MILLIS.format(time);
  }

  /** An ISO time or date. One with no offset is in {@code zone}. */
  public static Optional<Instant> parse(String text, ZoneId zone) {
    try {
      Instant time;
      if (USUAL.matcher(text).matches()) {
        // Every row and record has this form, and the general parser takes ten times as long.
        return Optional.of(
            LocalDateTime.of(
                    number(text, 0, 4),
                    number(text, 5, 7),
                    number(text, 8, 10),
                    number(text, 11, 13),
                    number(text, 14, 16),
                    number(text, 17, 19),
                    number(text, 20, 23) * 1_000_000)
                .toInstant(ZoneOffset.UTC));
      } else if (text.length() <= 10) {
        time = LocalDate.parse(text).atStartOfDay(zone).toInstant();
      } else if (text.endsWith("Z") || text.indexOf('+', 10) > 0 || text.indexOf('-', 10) > 0) {
        time = OffsetDateTime.parse(iso(text)).toInstant();
      } else {
        time = LocalDateTime.parse(iso(text)).atZone(zone).toInstant();
      }
      return Optional.of(time.truncatedTo(ChronoUnit.MILLIS)).filter(Times::fitsMillis);
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  /** Other tools write a space for the T, and an offset with no colon. */
  private static String iso(String text) {
    return text.replaceFirst(" ", "T").replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
  }

  private static boolean fitsMillis(Instant time) {
    return Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / 10_000;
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
