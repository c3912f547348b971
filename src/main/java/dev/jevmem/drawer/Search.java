package dev.jevmem.drawer;

import dev.jevmem.base.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Ranks chunks of outputs by the query's terms, rare ones counting most. It scans, since an index
 * would have to be written while the agent waits, and outputs are read back far less often.
 */
final class Search {
  private static final int CHUNK_LINES = 12;
  private static final int CHUNK_CHARACTERS = 1200;
  private static final int MOST_TERMS = 24;
  private static final int MOST_SETS = 2000;
  private static final int HEADING_CHARACTERS = 80;
  private static final double LEAST_SHARE_OF_BEST = 0.5;

  private final List<String> terms;
  private final int mostCharacters;
  private final int chunkCharacters;
  // Each term has two bits: one for being in a chunk, and one for being a whole word there.
  private final int[] chunksWithBit = new int[2 * MOST_TERMS];
  // Chunks with the same bits have the same score, so a budget's worth of each set is enough.
  private final Map<Long, Alike> bySet = new LinkedHashMap<>();
  private int chunks;

  private static final class Alike {
    final Map<String, Excerpt> byText = new LinkedHashMap<>();
    long characters;
  }

  Search(String query, int mostCharacters) {
    String phrase = lower(query.strip());
    this.terms =
        Stream.of(
                Stream.of(phrase),
                Stream.of(phrase.split("[\\s\"'`,;?]+")).filter(Search::isTelling),
                Words.stems(phrase).stream().sorted())
            .flatMap(some -> some)
            .filter(term -> !term.isEmpty())
            .distinct()
            .limit(MOST_TERMS)
            .toList();
    this.mostCharacters = mostCharacters;
    this.chunkCharacters = Math.max(2, Math.min(CHUNK_CHARACTERS, mostCharacters / 2));
  }

  private static boolean isTelling(String word) {
    return !Words.stems(word).isEmpty() || word.chars().anyMatch(Character::isDigit);
  }

  /** Unlike {@link String#toLowerCase}, it never changes the length. */
  private static String lower(String text) {
    char[] letters = text.toCharArray();
    for (int at = 0; at < letters.length; at++) {
      letters[at] = Character.toLowerCase(letters[at]);
    }
    return new String(letters);
  }

  /** Among equals, outputs that are scanned first rank first. */
  void scan(Drawer.Stored stored) {
    int[] edges = edges(stored.lines());
    long[] sets = new long[edges.length - 1];
    // A match that crosses an edge makes its chunk longer.
    int[] ends = Arrays.copyOfRange(edges, 1, edges.length);
    String text = lower(stored.lines().text());
    for (int term = 0; term < terms.size(); term++) {
      String word = terms.get(term);
      int chunk = 0;
      for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length())) {
        while (edges[chunk + 1] <= at) {
          chunk++;
        }
        boolean whole = !isWordPart(text, at - 1) && !isWordPart(text, at + word.length());
        sets[chunk] |= (whole ? 3L : 1L) << (2 * term);
        ends[chunk] = Math.max(ends[chunk], at + word.length());
      }
    }
    chunks += sets.length;
    for (int chunk = 0; chunk < sets.length; chunk++) {
      if (sets[chunk] != 0) {
        keep(sets[chunk], stored, edges[chunk], ends[chunk]);
      }
    }
  }

  private static boolean isWordPart(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }

  private int[] edges(Lines lines) {
    IntStream.Builder edges = IntStream.builder().add(0);
    for (int at = 0; at < lines.text().length(); ) {
      at = lines.cut(at, lines.start(lines.lineAt(at) + CHUNK_LINES), chunkCharacters);
      edges.add(at);
    }
    return edges.build().toArray();
  }

  private void keep(long set, Drawer.Stored stored, int start, int end) {
    bits(set).forEach(bit -> chunksWithBit[bit]++);
    Alike alike = bySet.computeIfAbsent(set, unused -> new Alike());
    if (alike.characters < mostCharacters) {
      Excerpt excerpt = Excerpt.of(stored.id(), stored.title(), stored.lines(), start, end);
      if (alike.byText.putIfAbsent(excerpt.text(), excerpt) == null) {
        alike.characters += cost(excerpt);
      }
    }
    if (bySet.size() > MOST_SETS) {
      bySet.keySet().retainAll(Set.copyOf(ranked().subList(0, MOST_SETS / 2)));
    }
  }

  private static IntStream bits(long set) {
    return BitSet.valueOf(new long[] {set}).stream();
  }

  private double score(long set) {
    return bits(set).mapToDouble(bit -> Math.log(1 + (double) chunks / chunksWithBit[bit])).sum();
  }

  private List<Long> ranked() {
    return bySet.keySet().stream()
        .sorted(Comparator.comparingDouble(this::score).reversed())
        .toList();
  }

  private static int cost(Excerpt excerpt) {
    return excerpt.text().length() + excerpt.title().length() + HEADING_CHARACTERS;
  }

  List<Excerpt> best() {
    List<Long> ranked = ranked();
    List<Excerpt> best = new ArrayList<>();
    long left = mostCharacters;
    for (long set : ranked) {
      if (score(set) < LEAST_SHARE_OF_BEST * score(ranked.get(0))) {
        break;
      }
      for (Excerpt excerpt : Objects.requireNonNull(bySet.get(set)).byText.values()) {
        left -= cost(excerpt);
        if (left < 0 && !best.isEmpty()) {
          return best;
        }
        best.add(excerpt);
      }
    }
    return best;
  }
}
