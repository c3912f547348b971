package dev.jevmem.history;

import static java.util.Objects.requireNonNull;

import dev.jevmem.state.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Scores turns by BM25, with SQLite's full-text index. */
record WordSearch(Database database) {
  // Scoring costs time for every turn that matches, so the commonest words only refine what the
  // rarer ones, or all of them together, have found.
  private static final int MOST_SCORED = 4000;

  private static final String SCORES =
      "SELECT rowid, -bm25(history_words) AS score FROM history_words WHERE history_words MATCH ?1";

  /**
   * The best turns' {@code seq}s, and those of {@code others} that match at all, with their scores.
   */
  Map<Long, Double> scores(Query query, Instant since, int most, Collection<Long> others) {
    Map<String, Integer> counts = new HashMap<>();
    Stream.concat(query.words().stream(), query.phrases().stream())
        .map(term -> '"' + term + '"')
        .forEach(term -> counts.computeIfAbsent(term, this::count));
    List<String> terms =
        counts.keySet().stream()
            .filter(term -> counts.getOrDefault(term, 0) > 0)
            .sorted(
                Comparator.<String>comparingInt(counts::get)
                    .thenComparing(Comparator.naturalOrder()))
            .toList();
    if (terms.isEmpty()) {
      return Map.of();
    }
    List<String> finders = new ArrayList<>();
    for (int matches = 0; finders.size() < terms.size(); ) {
      String next = terms.get(finders.size());
      matches += requireNonNull(counts.get(next));
      if (matches >= MOST_SCORED) {
        finders.add(
            "("
                + String.join(
                    " AND ",
                    terms.subList(finders.size(), Math.min(terms.size(), finders.size() + 3)))
                + ")");
        break;
      }
      finders.add(next);
    }
    Set<Long> wanted = new HashSet<>(others);
    wanted.addAll(
        database.list(
            "SELECT rowid FROM ("
                + SCORES
                + " AND (?2 = 0 OR (SELECT ts FROM turns WHERE seq = history_words.rowid) >= ?2) ORDER BY rowid DESC LIMIT ?3) ORDER BY score DESC LIMIT ?4",
            row -> row.getLong(1),
            String.join(" OR ", finders),
            since,
            2 * MOST_SCORED,
            most));
    Map<Long, Double> scores = new HashMap<>();
    // The plus keeps SQLite from running the whole search once for each turn.
    database
        .list(
            SCORES + " AND +rowid IN (SELECT value FROM json_each(?2))",
            row -> Map.entry(row.getLong(1), row.getDouble(2)),
            String.join(" OR ", terms),
            wanted.toString())
        .forEach(entry -> scores.put(entry.getKey(), entry.getValue()));
    return scores;
  }

  private int count(String term) {
    return database
        .first(
            "SELECT count(*) FROM (SELECT 1 FROM history_words WHERE history_words MATCH ? LIMIT ?)",
            row -> row.getInt(1),
            term,
            MOST_SCORED)
        .orElse(0);
  }
}
