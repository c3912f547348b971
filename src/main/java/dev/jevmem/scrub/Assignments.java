package dev.jevmem.scrub;

import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Hides the value in {@code NAME=secret}, {@code "name": "secret"} and their like. */
final class Assignments {
  private static final Pattern VALUE = Pattern.compile(Scrubber.VALUE);
  private static final Pattern WORD_BREAK = Pattern.compile("[_.-]+|(?<=[a-z])(?=[A-Z])");
  private static final List<String> HINTS =
      List.of(
          "pass",
          "pw",
          "secret",
          "token",
          "key",
          "credential",
          "auth",
          "sig",
          "dsn",
          "salt",
          "pat");
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?:.*(?:password|passwd|passphrase|secrets?|token|apikey|credentials?)|.* (?:pass|pwd|pw|auth|dsn|pat)|(?:db|ssh|pg|sql|admin|root|user|smtp)?(?:pass|pwd|pw)|sig|"
              + ".*(?:api|secret|access|private|auth|signing|encryption|master|license|account|app|service|client) ?keys?(?: base| id)?)(?: ?\\d+| (?:prod|production|staging|dev|test|old|new))?");
  private static final Pattern HINTING_NAME =
      Pattern.compile(
          "(?:.* )?(?:password|passwd|pass|secret|token|key|salt|auth|signature)(?: .*)?");
  private static final Pattern HARMLESS_NAME =
      Pattern.compile(
          ".* (?:file|path|url|name|ttl|length|type|algorithm|expiry|limit|size|prefix|header)|(?:max|min|num|next|page) .*");
  private static final Pattern SECRET_VARIABLE =
      Pattern.compile(
          "(?!.*(?:PRIMARY|FOREIGN|SORT|PARTITION|CACHE|_MIN|_MAX))(?:[A-Z0-9_]+_KEY|[A-Z0-9_]*(?:PASSWORD|SECRET)_[A-Z0-9_]+)");
  private static final int LONGEST_NAME = 80;
  // A value is judged by this much of it, and hidden whole.
  private static final int LONGEST_VALUE = 520;

  private Assignments() {}

  static String hide(String text) {
    Redaction redaction = new Redaction(text);
    Matcher value = VALUE.matcher(text);
    for (int at = 1; at < text.length() - 1; at++) {
      char sign = text.charAt(at);
      if ((sign != '=' && sign != ':') || text.charAt(at + 1) == sign) {
        continue;
      }
      String name = nameBefore(text, at);
      if (HINTS.stream().noneMatch(name.toLowerCase(Locale.ROOT)::contains)) {
        continue;
      }
      int start = valueAfter(text, at);
      if (value.region(start, Math.min(text.length(), start + LONGEST_VALUE)).lookingAt()) {
        boolean endsLine =
            value.end() == text.length() || "\r\n".indexOf(text.charAt(value.end())) >= 0;
        if (isSecret(name, sign, value.group(), endsLine)
            && value.region(start, text.length()).lookingAt()) {
          redaction.hideValue(start, value.end());
          at = value.end() - 1;
        }
      }
    }
    return redaction.result();
  }

  private static boolean isSecret(String name, char sign, String value, boolean endsLine) {
    String words = WORD_BREAK.matcher(name).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    String bare = Secrets.bare(value);
    if (HARMLESS_NAME.matcher(words).matches()) {
      return false;
    } else if (SECRET_NAME.matcher(words).matches()) {
      // "The secret: keep it small" is prose. A colon needs more to go on than an equals sign.
      boolean password =
          (words.startsWith("passw") || words.equals("apikey"))
              && (endsLine || !bare.matches("\\p{L}{1,12}"));
      boolean setting =
          sign == '=' || words.contains(" ") || "\"'`\\".indexOf(value.charAt(0)) >= 0 || password;
      boolean folder = name.equals("PWD") && bare.startsWith("/");
      return (setting && !folder) ? Secrets.isLiteral(bare) : Secrets.looksChosen(bare);
    }
    if (!HINTING_NAME.matcher(words).matches()) {
      return false;
    }
    return SECRET_VARIABLE.matcher(name).matches()
        ? Secrets.isLiteral(bare)
        : (bare.length() >= 12 && Secrets.looksChosen(bare));
  }

  private static String nameBefore(String text, int sign) {
    int end = back(text, sign, 8, c -> " \t\"'\\*`]".indexOf(c) >= 0);
    return text.substring(
        back(
            text,
            end,
            LONGEST_NAME,
            c -> (c < 128 && Character.isLetterOrDigit(c)) || "_.-".indexOf(c) >= 0),
        end);
  }

  private static int back(String text, int from, int most, IntPredicate passes) {
    int at = from;
    while (at > 0 && from - at < most && passes.test(text.charAt(at - 1))) {
      at--;
    }
    return at;
  }

  private static int valueAfter(String text, int sign) {
    int start = text.startsWith("=>", sign) || text.startsWith(":=", sign) ? sign + 2 : sign + 1;
    start += text.startsWith("** ", start) ? 2 : 0;
    while (start < text.length() && (text.charAt(start) == ' ' || text.charAt(start) == '\t')) {
      start++;
    }
    return start;
  }
}
