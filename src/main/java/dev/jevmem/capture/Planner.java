package dev.jevmem.capture;

import dev.jevmem.base.Ids;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Words;
import dev.jevmem.compose.LineWriter;
import dev.jevmem.compose.RowText;
import dev.jevmem.decide.Caution;
import dev.jevmem.decide.Decider;
import dev.jevmem.decide.Decision;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Fact;
import dev.jevmem.decide.Score;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Embeddings;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Turn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Works out what a turn changes in the memory. It writes nothing. */
final class Planner {
  private final Decider decider;
  private final LineWriter writer;
  private final Thresholds thresholds;
  private final Embeddings embeddings;
  private final FinishedTodos finishedTodos;
  private final Journal journal;

  Planner(
      Decider decider,
      LineWriter writer,
      Thresholds thresholds,
      Embeddings embeddings,
      Journal journal) {
    this.decider = decider;
    this.writer = writer;
    this.thresholds = thresholds;
    this.embeddings = embeddings;
    this.finishedTodos = new FinishedTodos(thresholds, embeddings);
    this.journal = journal;
  }

  Outcome plan(Turn turn, Exchange exchange, Document document) {
    Plan plan = new Plan(turn, document);
    if (turn.answers().stream().noneMatch(answer -> turn.user().startsWith(answer.answer()))) {
      plan.take(exchange, "");
    }
    for (Turn.Answer answer : turn.answers()) {
      // The turn's reply is about the whole task, not about this answer.
      plan.take(new Exchange(answer.answer(), "", answer.question()), answer.question());
    }
    return plan.outcome();
  }

  /** The ids that a turn's rows get, unless one is taken. */
  static List<String> usualIds(Turn turn) {
    return IntStream.range(0, Decision.MOST_FACTS * (1 + turn.answers().size()))
        .mapToObj(index -> rowId(turn, index, 0))
        .toList();
  }

  private static String rowId(Turn turn, int index, int attempt) {
    return Ids.of(6, turn.id(), index, attempt);
  }

  /** The outcome of one turn, as it builds up. */
  private final class Plan {
    private final long started = System.nanoTime();
    private final Turn turn;
    private final Document document;
    private final List<Outcome.Saved> saved = new ArrayList<>();
    private final Set<String> finished = new LinkedHashSet<>();
    private final List<String> restated = new ArrayList<>();
    private final List<Score> scores = new ArrayList<>();
    private String reason = "";
    private String decidedBy = "";
    private int facts;

    Plan(Turn turn, Document document) {
      this.turn = turn;
      this.document = document;
    }

    void take(Exchange exchange, String question) {
      Decision decision = decider.decide(exchange, () -> related(exchange));
      scores.addAll(decision.scores());
      reason = decision.reason();
      decidedBy = decision.decider();
      if (decision.verdict() == Decision.Verdict.INJECTION) {
        return;
      }
      List<Row> todos =
          document.live(Kind.TODO).stream()
              .filter(todo -> !Comparison.isNewer(todo, turn.ts()))
              .toList();
      finished.addAll(finishedTodos.in(exchange, todos, scores));
      for (Fact fact : decision.facts()) {
        take(
            question.isEmpty() ? fact : fact.answering(question, exchange.user()),
            exchange,
            decision);
      }
    }

    private void take(Fact fact, Exchange exchange, Decision decision) {
      String extract = rowText(RowText.of(fact));
      String id = idFor(facts++);
      if (Words.stems(extract.replace(Scrubber.MARK, "")).isEmpty() || journal.isRetired(id)) {
        return;
      }
      Row written = document.row(id).orElse(null);
      if (written != null) {
        saved.add(new Outcome.Saved(written, List.of()));
        return;
      }
      boolean doubtful = decision.verdict() == Decision.Verdict.ONLY_AS_REVERSAL;
      if (doubtful && fact.source() != Exchange.Source.USER) {
        return;
      }
      Comparison comparison =
          new Comparison(
              fact,
              extract,
              turn.ts(),
              rivals(),
              embeddings,
              thresholds,
              new Caution(exchange.bulk()));
      scores.addAll(comparison.scores);
      List<String> replaced =
          Objects.requireNonNullElse(decision.replaces(), comparison.replaced).stream()
              .filter(old -> document.row(old).isPresent())
              .toList();
      if (comparison.restated != null
          && (replaced.isEmpty() || comparison.restated.text().equalsIgnoreCase(extract))) {
        restated.add(comparison.restated.id());
      } else if (!doubtful || !replaced.isEmpty()) {
        Row row =
            Row.of(
                    id,
                    fact.kind().label(),
                    rowText(writer.write(fact, exchange)),
                    turn.ts(),
                    fact.confidence())
                .overruling(comparison.overruledNotes);
        saved.add(
            new Outcome.Saved(
                comparison.overtakenBy == null
                    ? row
                    : row.supersededBy(comparison.overtakenBy.id()),
                replaced));
      }
    }

    /** Joining lines and dropping markup can bring a secret's parts together. */
    private static String rowText(String line) {
      return RowText.limit(Scrubber.scrub(line));
    }

    /** The rows that were live when the turn was said, nearest in meaning first. */
    private List<Decider.Known> related(Exchange exchange) {
      List<Row> older =
          document.rows().stream()
              .filter(row -> row.live() && !Comparison.isNewer(row, turn.ts()))
              .toList();
      return Comparison.nearest(exchange.user(), older, embeddings)
          .map(Comparison.Candidate::row)
          .map(row -> new Decider.Known(row.id(), row.kind(), row.text()))
          .toList();
    }

    /** What was or may have been true when the turn was said, and what came after it. */
    private List<Row> rivals() {
      Set<String> ended = new HashSet<>(finished);
      saved.forEach(own -> ended.addAll(own.supersedes()));
      Stream<Row> rows =
          document.rows().stream()
              .filter(row -> row.live() || (!row.retired() && Comparison.isNewer(row, turn.ts())));
      return Stream.of(rows, document.notes().stream(), saved.stream().map(Outcome.Saved::row))
          .flatMap(each -> each)
          .filter(row -> !ended.contains(row.id()))
          .toList();
    }

    /** Derived from the turn, so that doing the turn again finds its rows. */
    private String idFor(int index) {
      for (int attempt = 0; ; attempt++) {
        String id = rowId(turn, index, attempt);
        if (document.row(id).map(other -> other.ts().equals(turn.ts())).orElse(true)) {
          return id;
        }
      }
    }

    Outcome outcome() {
      if (!saved.isEmpty()) {
        reason = "saved";
      } else if (!finished.isEmpty()) {
        reason = "it finishes " + String.join(", ", finished);
      } else if (!restated.isEmpty()) {
        reason = "row " + restated.get(0) + " already says it";
      }
      return new Outcome(
          reason,
          saved,
          List.copyOf(finished),
          restated,
          scores,
          decidedBy,
          Math.round((System.nanoTime() - started) / 1e5) / 10.0);
    }
  }
}
