package dev.jevmem.decide;

import dev.jevmem.base.Texts;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Text as hashed words, word pairs, letter runs and cues, for the linear models. No word is stored.
 */
public final class Features {
  public static final int SIZE = 1 << 19;
  private static final int RUN = 4;
  private static final int READ_CHARS = 1200;
  private static final int PREVIOUS_CHARS = 400;

  // A bit for each feature, all clear between uses. Sorting to find repeats took half the time.
  private static final ThreadLocal<long[]> SEEN =
      ThreadLocal.withInitial(() -> new long[SIZE / Long.SIZE]);

  private final int[] found;
  private int count;

  private Features(int most) {
    found = new int[most];
  }

  /** Distinct features, each with the weight that makes their vector one long. */
  public record Group(int[] features, double value) {}

  /** For whether a sentence carries a fact. */
  public static List<Group> of(Sentence sentence, Exchange exchange) {
    String text = padded(sentence.text());
    String user = exchange.user();
    Features features = new Features(4 * text.length() + 200);
    int source = sentence.source().name().hashCode();
    features.addWords(text, source);
    features.addWords(text, 0);
    for (int at = 0; at + RUN <= text.length(); at++) {
      int hash = 1;
      for (int i = at; i < at + RUN; i++) {
        hash = hash * 131 + text.charAt(i);
      }
      features.add(hash, 1);
    }
    Features cues = new Features(8);
    cues.add(source, 100 + sizeClass(text.length()));
    cues.add(source, 200 + sizeClass(user.length()));
    cues.add(source, 300 + sizeClass(sentence.start()));
    cues.add(source, 400 + sizeClass(exchange.text(sentence.source()).length() - sentence.end()));
    cues.add(source, 500 + sizeClass(exchange.reply().length()));
    cues.add(source, 1000 + sentence.text().charAt(0));
    cues.add(source, 100_000 + text.charAt(text.length() - 2));
    // Whether the agent's words count depends on what the person said to them.
    Features prompt = new Features(80);
    prompt.addWords(
        padded(sentence.source() == Exchange.Source.USER ? "" : Texts.head(user, 60)), source + 1);
    return List.of(features.group(1), cues.group(0.5), prompt.group(0.3));
  }

  /** For whether a working exchange, read as a whole, holds anything. */
  public static List<Group> of(Exchange exchange) {
    String previous = exchange.previous();
    Features cues = new Features(4);
    cues.add(sizeClass(exchange.user().length()), 600);
    cues.add(sizeClass(Math.min(exchange.reply().length(), 800)), 700);
    return List.of(
        words(Texts.head(exchange.user(), READ_CHARS), 11).group(1),
        words(Texts.head(exchange.reply(), READ_CHARS), 22).group(1),
        words(Texts.tail(previous, PREVIOUS_CHARS), 33).group(0.5),
        cues.group(0.3));
  }

  private static Features words(String text, int salt) {
    Features features = new Features(2 * text.length() + 4);
    features.addWords(padded(text), salt);
    return features;
  }

  private static String padded(String text) {
    return " " + text.toLowerCase(Locale.ROOT) + " ";
  }

  private Group group(double length) {
    long[] seen = SEEN.get();
    int distinct = 0;
    for (int i = 0; i < count; i++) {
      int feature = found[i];
      if ((seen[feature >> 6] & (1L << feature)) == 0) {
        seen[feature >> 6] |= 1L << feature;
        found[distinct++] = feature;
      }
    }
    for (int i = 0; i < distinct; i++) {
      seen[found[i] >> 6] = 0;
    }
    return new Group(Arrays.copyOf(found, distinct), length / Math.sqrt(Math.max(1, distinct)));
  }

  private static int sizeClass(int length) {
    return 32 - Integer.numberOfLeadingZeros(length / 8);
  }

  /** Each word and each pair of words. A CJK character is a word, and so is a question mark. */
  private void addWords(String text, int salt) {
    int word = 0;
    int before = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inWord = Character.isLetterOrDigit(c) || c == '\'';
      if (inWord) {
        word = word * 131 + (Character.isDigit(c) ? '0' : c);
      } else if (c == '?') {
        add(c, salt);
      }
      if (word != 0 && (!inWord || (c >= 0x3040 && c < 0xAC00))) {
        add(word, salt);
        add(before * 1_000_003 + word, salt + 7);
        before = word;
        word = 0;
      }
    }
  }

  private void add(int hash, int salt) {
    if (count < found.length) {
      found[count++] = (int) (((hash * 0x9E3779B97F4A7C15L + salt) * 0xD6E8FEB86659FD93L) >>> 45);
    }
  }
}
