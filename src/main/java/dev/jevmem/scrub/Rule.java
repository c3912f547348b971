package dev.jevmem.scrub;

import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides the group {@code s} of each match that passes. Trying a pattern everywhere is slow, so each
 * has hints, of which a text with a match must hold one.
 *
 * @param hints in lower case
 * @param inFirstWord whether a match always starts in the same word as a hint, at or before it
 */
record Rule(List<String> hints, Pattern pattern, Predicate<String> isSecret, boolean inFirstWord) {
  private static final int FARTHEST_START = 64;

  Rule(String hints, String pattern, Predicate<String> isSecret) {
    this(List.of(hints.split("\\|")), Pattern.compile(pattern), isSecret, false);
  }

  Rule(String hints, String pattern) {
    this(hints, pattern, any -> true);
  }

  /** For hints that nearly every long text has: the pattern is tried only where they are. */
  Rule startingAtHint() {
    return new Rule(hints, pattern, isSecret, true);
  }

  /** {@code lower} is the text in lower case, character for character. */
  String apply(String text, String lower) {
    BitSet starts = inFirstWord ? starts(lower) : null;
    if (starts == null ? !isHintedIn(lower) : starts.isEmpty()) {
      return text;
    }
    Matcher match = pattern.matcher(text).useTransparentBounds(true).useAnchoringBounds(false);
    Redaction redaction = new Redaction(text);
    for (int from = 0;
        starts == null ? match.find() : findAt(starts, from, match, text.length());
        from = match.end()) {
      if (isSecret.test(Secrets.bare(match.group("s")))) {
        redaction.hideValue(match.start("s"), match.end("s"));
      }
    }
    return redaction.result();
  }

  private boolean isHintedIn(String lower) {
    for (String hint : hints) {
      if (lower.contains(hint)) {
        return true;
      }
    }
    return false;
  }

  private BitSet starts(String lower) {
    BitSet starts = new BitSet();
    for (String hint : hints) {
      for (int at = lower.indexOf(hint); at >= 0; at = lower.indexOf(hint, at + 1)) {
        int start = at;
        // Twice the characters, as a letter can take two.
        while (start > 0 && at - start < 2 * FARTHEST_START && lower.charAt(start - 1) > ' ') {
          start--;
        }
        starts.set(start, at + 1);
      }
    }
    return starts;
  }

  private static boolean findAt(BitSet starts, int from, Matcher match, int end) {
    for (int at = starts.nextSetBit(from); at >= 0; at = starts.nextSetBit(at + 1)) {
      if (match.region(at, end).lookingAt()) {
        return true;
      }
    }
    return false;
  }
}
