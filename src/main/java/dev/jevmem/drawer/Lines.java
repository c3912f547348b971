package dev.jevmem.drawer;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A text and where its lines start. Only LF ends a line, and lines count from one. */
public final class Lines {
  private final String text;
  private final int[] starts;

  public Lines(String text) {
    this.text = text;
    IntStream.Builder found = IntStream.builder();
    for (int at = 0; at < text.length(); ) {
      found.add(at);
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end + 1;
    }
    this.starts = found.build().toArray();
  }

  public int count() {
    return starts.length;
  }

  String text() {
    return text;
  }

  /** The line after the last starts at the end of the text. */
  public int start(int line) {
    return line > starts.length ? text.length() : starts[line - 1];
  }

  /** Where a piece of at most this length ends: after a whole line, if one fits. */
  int cut(int start, int end, int most) {
    if (end - start <= most) {
      return end;
    }
    int lastWhole = start(lineAt(start + most));
    return lastWhole > start ? lastWhole : start + most;
  }

  int lineAt(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
