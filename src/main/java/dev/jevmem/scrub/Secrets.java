package dev.jevmem.scrub;

import java.util.List;
import java.util.regex.Pattern;

/** Tells a secret value from a word, a number or a reference to one. */
final class Secrets {
  private static final Pattern REFERENCE =
      Pattern.compile(
          "\\$[A-Z_][A-Z_0-9]*|\\$[{(].*|\\{\\{.*|%\\w+%|<[\\w -]+>?|\\*+|\\.{3}|\\[REDACTED.*|[{\\[(|>]+|(?:process\\.env|os\\.environ|os\\.getenv|env|secrets|System\\.getenv)[.\\[(].*"
              + "|(?i:true|false|null|none|nil|undefined|string|str|required|optional)");
  private static final Pattern CODE_OR_PATH =
      Pattern.compile(
          "[~.]{0,2}/[\\w./-]*|\\w+://.*|[\\w./-]+\\.[a-z]{1,4}(?::\\d+)?|[\\w.]+\\(.*|[A-Z]+(?:_[A-Z0-9]+)+|(?i:(?:sha|aes|rsa|hs|rs|es|ed|base|utf|pbkdf|argon|oauth)-?\\d+[\\w-]{0,10})|\\d+-?[a-z]+");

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

  /** Whether the value is there itself, and is no variable, placeholder or keyword. */
  static boolean isLiteral(String value) {
    return !value.isBlank() && (value.length() > 200 || !REFERENCE.matcher(value).matches());
  }

  /** Like a password that someone chose: letters with digits or symbols. */
  static boolean looksChosen(String value) {
    return value.length() >= 6
        && isLiteral(value)
        && value.chars().anyMatch(Character::isLetter)
        && value.chars().anyMatch(c -> Character.isDigit(c) || "!@#$%^&".indexOf(c) >= 0)
        && (value.length() > 200 || !CODE_OR_PATH.matcher(value).matches());
  }

  static boolean looksRandom(String value) {
    return value.length() >= 24 || value.chars().anyMatch(Character::isDigit);
  }
}
