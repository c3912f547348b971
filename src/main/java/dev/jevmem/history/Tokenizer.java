package dev.jevmem.history;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits text into the words that history is searched by. {@code getUserName} is three words, and
 * in a script without spaces each character is one. SQLite then folds their case, accents and
 * endings.
 */
final class Tokenizer {
  private Tokenizer() {}

  /** Hears of each word. {@code joined} says that it goes on from the word before, with no gap. */
  interface Listener {
    void word(int start, int end, boolean joined);
  }

  private enum Type {
    GAP,
    LOWER,
    UPPER,
    DIGIT,
    ALONE
  }

  static void split(String text, Listener listener) {
    int start = 0;
    boolean joined = false;
    Type before = Type.GAP;
    for (int at = 0; at < text.length(); at++) {
      Type type = type(text.charAt(at));
      boolean hump =
          type == Type.UPPER
              && (before != Type.UPPER || (isLower(text, at + 1) && isLower(text, at + 2)));
      if (before == Type.GAP) {
        start = at;
        joined = false;
      } else if (type == Type.GAP
          || type == Type.ALONE
          || before == Type.ALONE
          || (hump && (before != Type.DIGIT || isLower(text, at + 1)))) {
        listener.word(start, at, joined);
        start = at;
        joined = (type == Type.ALONE) == (before == Type.ALONE);
      }
      before = type;
    }
    if (before != Type.GAP) {
      listener.word(start, text.length(), joined);
    }
  }

  private static boolean isLower(String text, int at) {
    return at < text.length() && type(text.charAt(at)) == Type.LOWER;
  }

  private static Type type(char c) {
    if (c < 128) {
      return c >= 'a' && c <= 'z'
          ? Type.LOWER
          : c >= 'A' && c <= 'Z' ? Type.UPPER : c >= '0' && c <= '9' ? Type.DIGIT : Type.GAP;
    } else if (Character.isLetterOrDigit(c)) {
      return isUnspaced(c) ? Type.ALONE : Character.isUpperCase(c) ? Type.UPPER : Type.LOWER;
    }
    return Character.getType(c) == Character.NON_SPACING_MARK
            || Character.getType(c) == Character.COMBINING_SPACING_MARK
        ? Type.LOWER
        : Type.GAP;
  }

  /** Thai, Lao, kana and ideographs; and Hangul, which joins its particles to the word. */
  static boolean isUnspaced(char c) {
    return (c >= 0x0E00 && c < 0x0F00)
        || (c >= 0x3005 && c < 0xD7B0)
        || (c >= 0xF900 && c < 0xFB00);
  }

  static boolean isInName(char c) {
    return c == '_' || (c < 128 && type(c) != Type.GAP);
  }

  /**
   * Each name with an underscore, as one word: SQLite takes a private-use character for a letter.
   */
  static List<String> snakes(String text) {
    List<String> names = new ArrayList<>();
    for (int end = text.indexOf('_'); end >= 0; end = text.indexOf('_', end)) {
      int start = end;
      while (start > 0 && isInName(text.charAt(start - 1))) {
        start--;
      }
      while (end < text.length() && isInName(text.charAt(end))) {
        end++;
      }
      names.add(text.substring(start, end).replace('_', '\uE000'));
    }
    return names;
  }

  /** Composed, and with full-width and half-width letters in their usual form. */
  static String normal(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC);
  }

  /** The words with spaces between, then each identifier whole, which tells it from its parts. */
  static String forIndex(String original) {
    String text = normal(original);
    StringBuilder words = new StringBuilder(text.length() + 64);
    StringBuilder wholes = new StringBuilder();
    int[] wholeStart = {0};
    split(
        text,
        (start, end, joined) -> {
          words.append(text, start, end).append(' ');
          if (!joined) {
            wholeStart[0] = start;
          } else if (!isUnspaced(text.charAt(start))) {
            wholes
                .append(wholeStart[0] < 0 ? "" : " " + text.substring(wholeStart[0], start))
                .append(text, start, end);
            wholeStart[0] = -1;
          }
        });
    return words.append(wholes).append(' ').append(String.join(" ", snakes(text))).toString();
  }
}
