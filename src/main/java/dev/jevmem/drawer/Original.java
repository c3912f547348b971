package dev.jevmem.drawer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.scrub.Scrubber;
import dev.jevmem.sieve.Colours;
import java.util.BitSet;

/**
 * An output and the copy of it that may be stored. The copy is scrubbed and has the same number of
 * lines, so a line that is the same in both can be set aside and read back exactly.
 */
public final class Original {
  private final String text;
  private final String copy;

  private Original(String text, String copy) {
    this.text = text;
    this.copy = copy;
  }

  public static Original of(String text) {
    String plain = Colours.strip(text);
    if (plain.length() == text.length()) {
      return new Original(text, scrubbed(text));
    }
    // Colour codes can part a secret from the name that gives it away.
    String[] lines = scrubbed(text).split("\n", -1);
    String[] before = plain.split("\n", -1);
    String[] after = scrubbed(plain).split("\n", -1);
    for (int at = 0; at < lines.length; at++) {
      if (!after[at].equals(before[at])) {
        lines[at] = after[at];
      }
    }
    return new Original(text, String.join("\n", lines));
  }

  private static String scrubbed(String text) {
    // UTF-8 cannot hold half of a surrogate pair, so that is a change too.
    String clean = Scrubber.scrub(new String(text.getBytes(UTF_8), UTF_8));
    return clean.equals(text) ? text : aligned(text, clean);
  }

  /** A private key shrinks to one mark. Each further line of it gets a mark of its own. */
  private static String aligned(String text, String clean) {
    String[] given = text.split("\n", -1);
    String[] scrubbed = clean.split("\n", -1);
    String[] lines = new String[given.length];
    int next = 0;
    for (int at = 0; at < given.length; at++) {
      boolean someAreMissing = given.length - at > scrubbed.length - next;
      boolean gone =
          someAreMissing && (next == scrubbed.length || !couldBecome(given[at], scrubbed[next]));
      lines[at] = gone ? Scrubber.MARK : scrubbed[next++];
    }
    return String.join("\n", lines);
  }

  private static boolean couldBecome(String line, String scrubbed) {
    int mark = scrubbed.indexOf(Scrubber.MARK);
    return mark < 0 ? line.equals(scrubbed) : line.regionMatches(0, scrubbed, 0, mark);
  }

  String copy() {
    return copy;
  }

  public boolean isKeptWhole() {
    return copy.equals(text);
  }

  /** The lines, counted from zero, that the copy does not hold as they are. */
  public BitSet changedLines() {
    BitSet changed = new BitSet();
    if (!isKeptWhole()) {
      String[] given = text.split("\n", -1);
      String[] kept = copy.split("\n", -1);
      for (int at = 0; at < given.length; at++) {
        changed.set(at, !given[at].equals(kept[at]));
      }
    }
    return changed;
  }
}
