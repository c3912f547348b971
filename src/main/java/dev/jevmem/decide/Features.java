package dev.jevmem.decide;

import java.util.Arrays;
import java.util.Locale;

/**
 * A sentence as hashed word pairs, letter runs and cues, for the linear model. No word is stored.
 */
public final class Features {
  public static final int SIZE = 1 << 19;
  private static final int RUN = 4;

  private final int[] found;
  private int count;

  private Features(int most) {
    found = new int[most];
  }

  /** The sorted features of {@code sentence}, in its exchange. */
  public static int[] of(Sentence sentence, Exchange exchange) {
    String text = " " + sentence.text().toLowerCase(Locale.ROOT) + " ";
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
    features.add(source, 100 + sizeClass(text.length()));
    features.add(source, 200 + sizeClass(user.length()));
    features.add(source, 300 + sizeClass(sentence.start()));
    features.add(
        source, 400 + sizeClass(exchange.text(sentence.source()).length() - sentence.end()));
    features.add(source, 1000 + sentence.text().charAt(0));
    features.add(source, 100_000 + text.charAt(text.length() - 2));
    // Whether the agent's words count depends on what the person said to them.
    if (sentence.source() != Exchange.Source.USER) {
      features.addWords(
          " " + user.substring(0, Math.min(user.length(), 60)).toLowerCase(Locale.ROOT) + " ",
          source + 1);
    }
    return Arrays.stream(features.found, 0, features.count).sorted().distinct().toArray();
  }

  private static int sizeClass(int length) {
    return 32 - Integer.numberOfLeadingZeros(length / 8);
  }

  /** Each word and each pair of words. A CJK character is a word. */
  private void addWords(String text, int salt) {
    int word = 0;
    int before = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      boolean inWord = Character.isLetterOrDigit(c) || c == '\'';
      if (inWord) {
        word = word * 131 + (Character.isDigit(c) ? '0' : c);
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
