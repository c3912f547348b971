package dev.jevmem.history;

import dev.jevmem.state.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Scores turns by BM25, with SQLite's full-text index. That takes time for every turn that has a
 * word, so in a long history the rarest words find the candidates, commoner ones only add to their
 * scores, and the commonest, which say next to nothing, are left out.
 */
final class WordSearch {
  private static final int MOST_FOUND = 3000;
  private static final int MOST_VISITED = 40_000;
  private static final int SAMPLE = 400;
  private static final int TOGETHER = 3;
  private static final int SHORTEST_START = 5;

  private static final String SCORES =
      "SELECT rowid, -bm25(history_words) AS score FROM history_words WHERE history_words MATCH ?1";

  private final Database database;
  private final List<Term> terms;
  // What a turn of the usual length scores if it has each word once.
  private final double fullScore;

  /** {@code turns} is about how many have it. */
  private record Term(String quoted, long turns) {}

  WordSearch(Database database, Query query) {
    this.database = database;
    long turns = database.first("SELECT max(seq) FROM turns", row -> row.getLong(1)).orElse(0L);
    List<Term> words = query.words().stream().map(this::wholeOrStart).toList();
    this.fullScore =
        Math.max(
            1,
            words.stream().mapToDouble(word -> Math.log((turns + 1) / (word.turns + 0.5))).sum());
    this.terms =
        Stream.concat(words.stream(), query.phrases().stream().map(this::wholeOrStart))
            .distinct()
            .filter(term -> term.turns > 0)
            .sorted(Comparator.comparingLong(Term::turns))
            .toList();
  }

  /** A long word that no turn has may be the start of one, as a short commit hash is. */
  private Term wholeOrStart(String text) {
    Term whole = term('"' + text + '"');
    return whole.turns == 0 && text.length() >= SHORTEST_START && text.indexOf(' ') < 0
        ? term(whole.quoted + "*")
        : whole;
  }

  /** How far into the history the first few hundred matches reach tells how many there are. */
  private Term term(String quoted) {
    return database
        .first(
            "SELECT iif(count(*) < ?2, count(*), ?2 * (SELECT max(seq) FROM turns) / max(rowid)) FROM (SELECT rowid FROM history_words WHERE history_words MATCH ?1 LIMIT ?2)",
            row -> new Term(quoted, row.getLong(1)),
            quoted,
            SAMPLE)
        .orElseThrow();
  }

  /** The {@code seq}s of the best turns. */
  List<Long> best(Instant since, int most) {
    int rare = within(MOST_FOUND);
    List<String> finders = new ArrayList<>(quoted(0, rare));
    if (rare < terms.size()) {
      finders.add(
          "(" + String.join(" AND ", quoted(rare, Math.min(terms.size(), rare + TOGETHER))) + ")");
    }
    return terms.isEmpty()
        ? List.of()
        : database.list(
            "SELECT rowid FROM ("
                + SCORES
                + " AND (?2 = 0 OR (SELECT ts FROM turns WHERE seq = history_words.rowid) >= ?2) ORDER BY rowid DESC LIMIT ?3) ORDER BY score DESC LIMIT ?4",
            row -> row.getLong(1),
            String.join(" OR ", finders),
            since,
            Math.max(most, 2 * MOST_FOUND),
            most);
  }

  /**
   * For those of the turns that have any of the words, about the share of the query that they
   * match. So one rare word of a paraphrase, met by chance, counts for little.
   */
  Map<Long, Double> scores(Collection<Long> turns) {
    if (terms.isEmpty()) {
      return Map.of();
    }
    // The plus keeps SQLite from running the whole search once for each turn.
    return database
        .list(
            SCORES + " AND +rowid IN (SELECT value FROM json_each(?2))",
            row -> Map.entry(row.getLong(1), row.getDouble(2) / fullScore),
            String.join(" OR ", quoted(0, Math.max(1, within(MOST_VISITED)))),
            turns.toString())
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** How many of the rarest terms have no more than so many matches in all. */
  private int within(long matches) {
    int count = 0;
    for (long left = matches; count < terms.size() && terms.get(count).turns <= left; count++) {
      left -= terms.get(count).turns;
    }
    return count;
  }

  private List<String> quoted(int from, int to) {
    return terms.subList(from, to).stream().map(Term::quoted).toList();
  }
}
