package dev.jevmem.capture;

import dev.jevmem.base.Words;
import dev.jevmem.decide.Caution;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Relation;
import dev.jevmem.decide.Score;
import dev.jevmem.decide.Sentence;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.memory.Row;
import dev.jevmem.state.Embeddings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the todos that a turn reports as done or dropped. Such a turn often holds nothing lasting.
 */
final class FinishedTodos {
  private static final int MOST_TRIED = 3;
  private static final int MOST_SENTENCES = 60;

  private final Thresholds thresholds;
  private final Embeddings embeddings;
  private final Map<String, Set<String>> stems = new HashMap<>();

  private record Candidate(Row todo, Sentence sentence, double overlap) {}

  FinishedTodos(Thresholds thresholds, Embeddings embeddings) {
    this.embeddings = embeddings;
    this.thresholds = thresholds;
  }

  /** Shared words pick the few sentences worth asking the encoder about. */
  List<String> in(Exchange exchange, List<Row> todos, List<Score> scores) {
    if (todos.isEmpty()) {
      return List.of();
    }
    List<Candidate> candidates = new ArrayList<>();
    for (Sentence sentence :
        Sentence.split(new Exchange(exchange.user(), exchange.reply(), "")).stream()
            .limit(MOST_SENTENCES)
            .toList()) {
      Set<String> said = Words.stems(sentence.text());
      for (Row todo : todos) {
        Set<String> wanted = stems.computeIfAbsent(todo.text(), Words::stems);
        long shared = wanted.stream().filter(said::contains).count();
        if (shared
            >= (sentence.source() == Exchange.Source.USER && todos.size() <= MOST_TRIED ? 1 : 2)) {
          candidates.add(new Candidate(todo, sentence, shared / Math.sqrt(wanted.size())));
        }
      }
    }
    candidates.sort(Comparator.comparingDouble(candidate -> -candidate.overlap));
    Set<String> finished = new LinkedHashSet<>();
    for (Candidate candidate : candidates.subList(0, Math.min(MOST_TRIED, candidates.size()))) {
      boolean shortMessage =
          candidate.sentence.source() == Exchange.Source.USER
              && exchange.user().length() <= Row.MAX_TEXT;
      double finishes =
          finishes(
              shortMessage ? exchange.user() : candidate.sentence.text(), candidate.todo, exchange);
      scores.add(
          new Score(
              "finishes " + candidate.todo.id(), finishes, "finishMin", thresholds.finishMin()));
      if (finishes >= thresholds.finishMin()) {
        finished.add(candidate.todo.id());
      }
    }
    return List.copyOf(finished);
  }

  private double finishes(String statement, Row todo, Exchange exchange) {
    double finishes = Relation.between(statement, todo.text()).finishes();
    // Caution only lowers it, and costs an embedding.
    return finishes < thresholds.finishMin()
        ? finishes
        : new Caution(exchange.bulk())
            .discount(
                finishes,
                Embeddings.similarity(embeddings.passing(statement), embeddings.of(todo.text())));
  }
}
