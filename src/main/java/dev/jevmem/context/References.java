package dev.jevmem.context;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;

/**
 * Finds the results that later words refer to, by an identifier or by a few words in a row. A sign
 * that many results share points at none of them. Signs are hashes, so each text takes one pass.
 */
final class References {
  private static final int MOST_RESULTS = 2;
  private static final int LEAST_IDENTIFIER = 4;
  private static final int QUOTED_WORDS = 5;
  private static final int FILTER_BITS = 1 << 20;

  private final Map<Long, Integer> lastMention = new HashMap<>();
  private final Map<Long, Set<Integer>> holders = new ConcurrentHashMap<>();
  private final BitSet filter = new BitSet(FILTER_BITS);

  /** All mentions come before the first result. Positions give the order in the conversation. */
  void addMention(int position, String text) {
    scan(
        text,
        sign -> {
          lastMention.merge(sign, position, Math::max);
          filter.set(bit(sign));
        });
  }

  /** Several threads may add results at once. */
  void addResult(int position, String text) {
    scan(
        text,
        sign -> {
          if (filter.get(bit(sign)) && lastMention.containsKey(sign)) {
            holders.computeIfAbsent(sign, unused -> ConcurrentHashMap.newKeySet()).add(position);
          }
        });
  }

  /** The positions of the results that are referred to. */
  Set<Integer> referred() {
    return holders.entrySet().stream()
        .filter(held -> held.getValue().size() <= MOST_RESULTS)
        .flatMap(
            held ->
                held.getValue().stream()
                    .filter(position -> position < lastMention.getOrDefault(held.getKey(), -1)))
        .collect(Collectors.toSet());
  }

  private static int bit(long sign) {
    return Long.hashCode(sign) & (FILTER_BITS - 1);
  }

  private static void scan(String text, LongConsumer signs) {
    long word = 0;
    long row = 0;
    int length = 0;
    int words = 0;
    boolean identifier = false;
    for (int at = 0; at <= text.length(); at++) {
      char letter = at < text.length() ? text.charAt(at) : ' ';
      boolean capital = letter >= 'A' && letter <= 'Z';
      boolean mark = (letter >= '0' && letter <= '9') || letter == '_';
      if ((letter >= 'a' && letter <= 'z')
          || capital
          || mark
          || (letter > 127 && Character.isLetter(letter))) {
        word = (word + (capital ? letter + ('a' - 'A') : letter)) * 0x9E3779B97F4A7C15L;
        identifier |= mark || (capital && length > 0);
        length++;
      } else if (length > 0) {
        if (identifier && length >= LEAST_IDENTIFIER) {
          signs.accept(word);
        }
        // The shift pushes a word out of the hash when enough others have followed it.
        row = (row << (Long.SIZE / QUOTED_WORDS + 1)) + (word ^ (word >>> 32));
        if (++words >= QUOTED_WORDS) {
          signs.accept(row);
        }
        word = 0;
        length = 0;
        identifier = false;
      }
    }
  }
}
