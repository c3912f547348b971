package dev.jevmem.recall;

import dev.jevmem.base.Kind;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.state.Embeddings;
import dev.jevmem.state.State;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the rows that an agent is shown. One thread uses it at a time. */
public final class Recall implements AutoCloseable {
  private static final Duration NO_HURRY = Duration.ofHours(1);
  private static final Set<String> STANDING =
      Set.of(Kind.CONSTRAINT.label(), Kind.PREFERENCE.label());

  private static final double RUNNER_UP_SLACK = 0.08;
  private static final double RUNNER_UP_GAP = 0.18;

  private final State state;
  private final Config config;
  private final Ranker ranker;
  private final Gate gate;

  public Recall(Project project, Config config) throws IOException {
    this.state = State.openToRead(project);
    this.config = config;
    this.ranker =
        new Ranker(new MemoryFile(project, config), new Embeddings(state.database().impatient()));
    this.gate = Gate.remembering(config, state.database());
  }

  /** The few rows that bear on a prompt, less those already shown. Often there are none. */
  public List<Row> forPrompt(String prompt, Predicate<Row> shown, Duration patience)
      throws IOException {

    // Among more rows, one comes close to an unrelated prompt by chance more often.
    double least =
        config.number("/recall/scoreMin")
            + 0.012 * Math.log(Math.max(ranker.rows().size(), 10) / 40.0);
    List<Hit> hits = ranker.rank(prompt, least - RUNNER_UP_SLACK, patience);
    if (hits.isEmpty() || hits.get(0).score() < least) {
      return List.of();
    }
    // Once the prompt is known to concern the project, the runners-up are worth their few tokens.
    double runnerUp = Math.max(least - RUNNER_UP_SLACK, hits.get(0).score() - RUNNER_UP_GAP);
    return hits.stream()
        .takeWhile(hit -> hit.score() >= runnerUp)
        .map(Hit::row)
        .filter(this::passes)
        .limit((long) config.number("/recall/rows"))
        .filter(shown.negate())
        .toList();
  }

  /** Constraints, then preferences, newest first, as many as the budget holds. */
  public List<Row> standing(Predicate<Row> shown) throws IOException {
    List<Row> rules =
        ranker.rows().stream()
            .filter(row -> STANDING.contains(row.kind()))
            .sorted(
                Comparator.comparing(Row::kind).thenComparing(Row::ts, Comparator.reverseOrder()))
            .toList();
    List<Row> chosen = new ArrayList<>();
    double left = config.number("/recall/startChars");
    for (int i = 0; i < rules.size() && left > 0; i++) {
      if (passes(rules.get(i))) {
        left -= Block.line(rules.get(i)).length() + 1;
        if (left >= 0 && !shown.test(rules.get(i))) {
          chosen.add(rules.get(i));
        }
      }
    }
    return chosen;
  }

  /** The same ranking for someone who asked, and so would rather see a weak match than none. */
  public List<Hit> search(String query, int limit) throws IOException {
    double least = config.number("/recall/scoreMin") - RUNNER_UP_SLACK;
    return ranker.rank(query, least, NO_HURRY).stream()
        .filter(hit -> passes(hit.row()))
        .limit(limit)
        .toList();
  }

  public boolean passes(Row row) {
    return gate.objection(row).isEmpty();
  }

  @Override
  public void close() {
    state.close();
  }
}
