package dev.jevmem.scrub;

import java.util.List;
import java.util.regex.Pattern;

/** Tells a secret value from a word, a number or a reference to one. */
final class Secrets {
  private static final int LONGEST_HARMLESS = 200;
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$[A-Z_][A-Z_0-9]*|\\$[{(].*|\\{\\{.*|%\\w+%|<[\\w -]+>?|\\*+|\\.{3}|\\[REDACTED.*|[{\\[(|>]+|(?:process\\.env|os\\.environ|os\\.getenv|env|secrets|System\\.getenv)[.\\[(].*|[A-Za-z_.]+\\([\\w\"' ,]*"
              + "|(?i:true|false|null|none|nil|undefined|string|str|required|optional|await|new|read|write)");
  private static final Pattern CODE_OR_PATH =
      Pattern.compile(
          "[~.]{0,2}/[\\w./-]*|\\w+://.*|[\\w./-]+\\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|json|ya?ml|toml|env|pem|txt|md|sh)(?::\\d+)?|[\\w.]+\\(.*|[A-Z]+(?:_[A-Z0-9]+)+|v\\d[\\d.]*|(?:[a-z]+[-:]){2,}\\d{1,4}|[a-z]+:\\d+:[a-z]+"
              + "|(?i:(?:sha|aes|rsa|hs|rs|es|ed|base|utf|pbkdf|argon|oauth|uuidv?|int|uint)-?\\d+[\\w-]{0,10})|\\d{1,4}-?(?:[a-z]{1,2}|(?:bit|byte|char|digit|min|hour|day|week|month)\\w*)");
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i)a|an|the|is|are|was|and|or|to|in|on|at|for|from|with|as|if|when|it|its|never|always|must|should|can|only|not|no|do|don't|use|keep|we|you|flag|option|argument|[a-z]{4,}ly");

  private Secrets() {}

  /** The value without its quotes, or without the punctuation of the sentence around it. */
  static String bare(String value) {
    for (String quote : List.of("\\\"", "\"", "'", "`")) {
      if (value.length() > 2 * quote.length() && value.startsWith(quote) && value.endsWith(quote)) {
        return value.substring(quote.length(), value.length() - quote.length());
      }
    }
    int end = value.length();
    while (end > 0 && ".,;)}\"'`".indexOf(value.charAt(end - 1)) >= 0) {
      end--;
    }
    return value.substring(0, end);
  }

  /** Whether the value is there itself, and is no variable, placeholder or word of the sentence. */
  static boolean isLiteral(String value) {
    return !value.isBlank()
        && (value.length() > LONGEST_HARMLESS
            || !(REFERENCE.matcher(value).matches() || PROSE.matcher(value).matches()));
  }

  /**
   * Like a password that someone chose: letters with digits or symbols, or too many letters for a
   * word.
   */
  static boolean looksChosen(String value) {
    boolean mixed =
        value.chars().anyMatch(Character::isLetter)
            && value.chars().anyMatch(c -> Character.isDigit(c) || "!@#$%^&".indexOf(c) >= 0);
    return value.length() >= 6
        && isLiteral(value)
        && (mixed || (value.length() >= 16 && value.chars().allMatch(c -> c >= 'a' && c <= 'z')))
        && (value.length() > LONGEST_HARMLESS || !CODE_OR_PATH.matcher(value).matches());
  }

  static boolean looksRandom(String value) {
    return value.length() >= 24 || value.chars().anyMatch(Character::isDigit);
  }

  /** Like a key that a machine made: long, unbroken, and with several digits. */
  static boolean looksGenerated(String value) {
    return value.length() >= 20
        && value.chars().filter(Character::isDigit).count() >= 3
        && value.chars().filter(c -> c == '/' || c == '_' || c == '.').count() < 3
        && looksChosen(value);
  }
}
