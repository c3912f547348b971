package dev.jevmem.drawer;

import dev.jevmem.base.Texts;

/**
 * A piece of a stored output, word for word.
 *
 * @param offset how many characters of line {@code from} come before the text
 * @param total the number of lines in the whole output
 */
public record Excerpt(
    String id, String title, int from, int to, int offset, int total, String text) {

  static Excerpt of(String id, String title, Lines lines, int start, int end) {
    String whole = lines.text();
    int first = start > 0 && Character.isLowSurrogate(whole.charAt(start)) ? start - 1 : start;
    String text =
        Texts.head(whole.substring(first, Math.min(whole.length(), end + 1)), end - first);
    int from = lines.lineAt(first);
    return new Excerpt(
        id,
        title,
        from,
        lines.lineAt(first + text.length() - 1),
        first - lines.start(from),
        lines.count(),
        text);
  }
}
