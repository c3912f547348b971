package dev.jevmem.sieve;

import java.util.Locale;

/** Words that suggest trouble, in a line whose shape does not settle the matter. */
final class Alarms {
  private static final String[] WORDS =
      ("error fail warn fatal panic exception traceback abort assert crash killed segmentation"
              + " timeout timed denied refused deprecat cannot unable invalid unexpected critical"
              + " severe undefined retry err! ***")
          .split(" ");

  private Alarms() {}

  static boolean in(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (String word : WORDS) {
      for (int at = lower.indexOf(word); at >= 0; at = lower.indexOf(word, at + 1)) {
        // A summary's "0 failed" is good news.
        if (!lower.startsWith(" 0 ", at - 3)) {
          return true;
        }
      }
    }
    return false;
  }
}
