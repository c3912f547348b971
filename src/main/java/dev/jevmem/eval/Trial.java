package dev.jevmem.eval;

import dev.jevmem.state.Outcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one case gave when it was run as a turn.
 *
 * @param millis the time from the turn to its rows, with the case's existing rows already embedded
 */
public record Trial(Case source, Outcome outcome, double millis) {

  public boolean saved() {
    return !outcome.saved().isEmpty();
  }

  /** The kind of the strongest row, or {@code skip}. */
  public String verdict() {
    return saved() ? outcome.saved().get(0).row().originalKind() : Case.SKIP;
  }

  /** The existing rows that are no longer live. */
  public List<String> ended() {
    return Stream.concat(
            outcome.saved().stream().flatMap(saved -> saved.supersedes().stream()),
            outcome.finished().stream())
        .toList();
  }

  public String rowText() {
    return outcome.saved().stream()
        .map(saved -> saved.row().text())
        .collect(Collectors.joining(" | "));
  }
}
