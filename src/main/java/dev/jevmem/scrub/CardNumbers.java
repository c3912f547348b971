package dev.jevmem.scrub;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides payment card numbers. */
final class CardNumbers {
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?<![\\w./-])(?:\\d{4}([ -])\\d{4}\\1\\d{4}\\1\\d{4}|3\\d{3}[ -]\\d{6}[ -]\\d{4,5}|[2-6]\\d{12,18})(?![\\w]|-\\w)");

  private CardNumbers() {}

  static String hide(String text) {
    Redaction redaction = new Redaction(text);
    Matcher number = NUMBER.matcher(text).useTransparentBounds(true);
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) > '9'
          || text.charAt(at) < '0'
          || !number.region(at, text.length()).lookingAt()) {
        continue;
      }
      at = number.end() - 1;
      // A mistyped card number is still private, but four ports or years in a row are not one.
      boolean grouped =
          number.group(1) != null
              && Stream.of(number.group().split("[ -]"))
                      .map(group -> group.substring(0, 2))
                      .distinct()
                      .count()
                  > 2;
      if (grouped || passesLuhn(number.group().replaceAll("\\D", ""))) {
        redaction.hide(number.start(), number.end());
      }
    }
    return redaction.result();
  }

  private static boolean passesLuhn(String digits) {
    int sum = 0;
    for (int i = 0; i < digits.length(); i++) {
      int digit = digits.charAt(digits.length() - 1 - i) - '0';
      sum += i % 2 == 0 ? digit : (2 * digit) % 10 + digit / 5;
    }
    return sum % 10 == 0;
  }
}
