package dev.jevmem.capture;

import dev.jevmem.base.Kind;
import dev.jevmem.decide.Caution;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Fact;
import dev.jevmem.decide.Relation;
import dev.jevmem.decide.Score;
import dev.jevmem.decide.Switch;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.memory.Row;
import dev.jevmem.state.Embeddings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a new fact stands to the rows that are already there. */
final class Comparison {
  // Rows are tried from the most similar down, until this many in a row are untouched.
  private static final int PATIENCE = 3;
  private static final int MOST_TRIED = 10;
  private static final double WIDEST_GAP = 0.22;

  /** Older rows that the fact replaces. */
  final List<String> replaced = new ArrayList<>();

  /** Hand-written bullets that it replaces. */
  final List<String> overruledNotes = new ArrayList<>();

  final List<Score> scores = new ArrayList<>();

  /** A row that says the same. */
  @Nullable Row restated;

  /** The first newer row that replaces the fact, which then arrives already superseded. */
  @Nullable Row overtakenBy;

  private final Thresholds thresholds;
  private final Caution caution;

  record Candidate(Row row, double similarity) {}

  Comparison(
      Fact fact,
      String text,
      Instant ts,
      List<Row> rows,
      Embeddings embeddings,
      Thresholds thresholds,
      Caution caution) {
    this.thresholds = thresholds;
    this.caution = caution;
    if (rows.isEmpty()) {
      return;
    }
    rows.stream()
        .filter(row -> row.live() && row.text().equalsIgnoreCase(text))
        .findFirst()
        .ifPresent(same -> restated = same);
    List<Candidate> ranked = nearest(text, rows, embeddings).toList();
    List<Candidate> candidates =
        ranked.stream()
            .takeWhile(candidate -> candidate.similarity >= caution.leastSimilarity())
            .limit(MOST_TRIED)
            .toList();
    // Several rows can name the old tool. The nearest choice is the one that is meant.
    Row switchedFrom =
        Switch.in(fact.context())
            .filter(unused -> fact.source() == Exchange.Source.USER)
            .flatMap(
                change ->
                    ranked.stream()
                        .map(Candidate::row)
                        .filter(
                            row ->
                                isChoice(row) && !isNewer(row, ts) && change.replaces(row.text()))
                        .findFirst())
            .orElse(null);
    if (switchedFrom != null) {
      scores.add(
          new Score(
              "switches from " + switchedFrom.id(), 1, "supersedeMin", thresholds.supersedeMin()));
      (switchedFrom.isNote() ? overruledNotes : replaced).add(switchedFrom.id());
    }
    int untouched = 0;
    for (int i = 0;
        i < candidates.size()
            && untouched < PATIENCE
            && candidates.get(0).similarity - candidates.get(i).similarity < WIDEST_GAP;
        i++) {
      Row row = candidates.get(i).row;
      boolean touched =
          row.equals(switchedFrom)
              || row.text().equalsIgnoreCase(text)
              || (isNewer(row, ts)
                  ? withNewer(text, fact.kind() == Kind.DECISION, candidates.get(i))
                  : withOlder(fact, candidates.get(i)));
      untouched = touched ? 0 : untouched + 1;
    }
  }

  /**
   * A row dated in the future has a wrong clock behind it, and would otherwise outrank all news.
   */
  static boolean isNewer(Row row, Instant ts) {
    Instant said = row.ts();
    return said.isAfter(ts)
        && (said.isBefore(Instant.now().plus(Duration.ofDays(1))) || ts.isAfter(Instant.now()));
  }

  static Stream<Candidate> nearest(String text, List<Row> rows, Embeddings embeddings) {
    float[] meaning = embeddings.passing(text);
    return rows.stream()
        .map(row -> new Candidate(row, Embeddings.similarity(meaning, embeddings.of(row.text()))))
        .sorted(Comparator.comparingDouble(candidate -> -candidate.similarity));
  }

  private static boolean isChoice(Row row) {
    return row.isNote()
        || List.of(Kind.DECISION.label(), Kind.ARCHITECTURE.label()).contains(row.kind());
  }

  private boolean withOlder(Fact fact, Candidate older) {
    Row row = older.row;
    Relation relation = Relation.between(fact.context(), row.text());
    double replaces = caution.discount(relation.replaces(), older.similarity);
    scores.add(
        new Score("replaces " + row.id(), replaces, "supersedeMin", thresholds.supersedeMin()));
    // What the agent finds cannot overrule the person.
    boolean mayReplace =
        fact.source() != Exchange.Source.REPLY
            || !fact.kind().isFinding()
            || Kind.parse(row.kind()).filter(Kind::isFinding).isPresent();
    if (replaces >= thresholds.supersedeMin() && mayReplace) {
      (row.isNote() ? overruledNotes : replaced).add(row.id());
      return true;
    }
    return restates(relation, row);
  }

  private boolean withNewer(String text, boolean isChoice, Candidate newer) {
    Row row = newer.row;
    Relation relation = Relation.between(row.text(), text);
    double replaces = caution.discount(relation.replaces(), newer.similarity);
    scores.add(
        new Score("replaced by " + row.id(), replaces, "supersedeMin", thresholds.supersedeMin()));
    if (replaces >= thresholds.supersedeMin()
        || (isChoice
            && Switch.in(row.text()).filter(change -> change.replaces(text)).isPresent())) {
      overtakenBy = overtakenBy == null || row.ts().isBefore(overtakenBy.ts()) ? row : overtakenBy;
      return true;
    }
    return restates(relation, row);
  }

  private boolean restates(Relation relation, Row row) {
    scores.add(
        new Score(
            "restates " + row.id(), relation.restates(), "restateMin", thresholds.restateMin()));
    boolean same = relation.restates() >= thresholds.restateMin() && row.live();
    restated = same && restated == null ? row : restated;
    return same;
  }
}
