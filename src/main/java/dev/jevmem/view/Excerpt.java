package dev.jevmem.view;

import dev.jevmem.base.Texts;
import java.util.regex.Pattern;

/** Cuts a long text down to the part that a row was taken from. */
final class Excerpt {
  private static final int PIECE = 16;
  private static final Pattern WORD_START = Pattern.compile("(?<![\\p{Ll}\\p{Lu}])\\p{L}");

  private Excerpt() {}

  /**
   * Where the text first has some of the words, or -1. A row loses markup and gains a capital, so
   * it is looked for piece by piece.
   */
  static int find(String text, String words) {
    int piece = Math.min(PIECE, words.length());
    return WORD_START
        .matcher(words)
        .results()
        .filter(word -> word.start() + piece <= words.length())
        .mapToInt(word -> text.indexOf(words.substring(word.start(), word.start() + piece)))
        .filter(at -> at >= 0)
        .findFirst()
        .orElse(-1);
  }

  /** The part that has the words, or else the start. */
  static String around(String text, String words, int most) {
    return text.length() <= most ? text : cut(text, find(text, words), most);
  }

  /** The part that has the words, or else the end, where a reply asks its question. */
  static String aroundOrEnd(String text, String words, int most) {
    int at = find(text, words);
    return cut(text, at < 0 ? text.length() : at, most);
  }

  /** At most {@code most} characters, and an ellipsis at each end that was cut. */
  private static String cut(String text, int at, int most) {
    int start = Math.max(0, Math.min(at - most / 4, text.length() - most));
    String rest = Texts.tail(text, text.length() - start);
    return (start > 0 ? "…" : "") + Texts.head(rest, most) + (rest.length() > most ? "…" : "");
  }
}
