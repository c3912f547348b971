package dev.jevmem.scrub;

/** Builds a text with some ranges hidden, left to right. */
final class Redaction {
  private final String text;
  private final StringBuilder out = new StringBuilder();
  private int copied;

  Redaction(String text) {
    this.text = text;
  }

  void hide(int start, int end) {
    if (start >= copied && start < end) {
      out.append(text, copied, start).append(Scrubber.MARK);
      copied = end;
    }
  }

  /** Leaves the value's quotes, and the punctuation that follows it, in place. */
  void hideValue(int start, int end) {
    String value = text.substring(start, end);
    String bare = Secrets.bare(value);
    int from = start + value.indexOf(bare);
    hide(from, from + bare.length());
    int last = end;
    // A quote with a word right after it opens the next value, which has lost its name to this one.
    if (end < text.length()
        && Character.isLetterOrDigit(text.charAt(end))
        && "\"'`".indexOf(text.charAt(end - 1)) >= 0) {
      while (last < text.length()
          && !Character.isWhitespace(text.charAt(last))
          && "\"'`".indexOf(text.charAt(last)) < 0) {
        last++;
      }
    }
    hide(end, last);
  }

  String result() {
    return copied == 0 ? text : out.append(text, copied, text.length()).toString();
  }
}
