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
  }

  String result() {
    return copied == 0 ? text : out.append(text, copied, text.length()).toString();
  }
}
