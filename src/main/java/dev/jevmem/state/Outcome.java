package dev.jevmem.state;

import dev.jevmem.base.Times;
import dev.jevmem.decide.Score;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What was decided for a turn: the changes to the file, and the scores behind them.
 *
 * @param saved strongest first
 * @param finished the ids of todos that the turn completed or dropped
 * @param restated the ids of rows that already said what the turn said
 */
public record Outcome(
    String reason,
    List<Saved> saved,
    List<String> finished,
    List<String> restated,
    List<Score> scores,
    String decider,
    double millis) {
  public static final Outcome NONE = skip("");

  /** A new row, and the ids of those that it replaces. */
  public record Saved(Row row, List<String> supersedes) {}

  public static Outcome skip(String reason) {
    return new Outcome(reason, List.of(), List.of(), List.of(), List.of(), "", 0);
  }

  public boolean changesRows() {
    return !saved.isEmpty() || !finished.isEmpty();
  }

  /** Makes the changes. Making them again changes nothing. */
  public void applyTo(Document document, Instant when) {
    for (Saved each : saved) {
      document.add(each.row());
      each.supersedes()
          .forEach(
              id ->
                  document.change(id, old -> old.live() ? old.supersededBy(each.row().id()) : old));
    }
    finished.forEach(id -> document.change(id, todo -> todo.live() ? todo.retiredAt(when) : todo));
  }

  /** Takes the changes back. What a person has retired since stays retired. */
  public void undoIn(Document document, Instant when) {
    saved.forEach(each -> document.remove(each.row().id()));
    Optional<String> time = Optional.of(Times.format(when));
    finished.forEach(
        id ->
            document.change(
                id, todo -> todo.field("retired").equals(time) ? todo.revived() : todo));
  }
}
