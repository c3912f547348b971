package dev.jevmem.observe;

import dev.jevmem.capture.Capture;
import dev.jevmem.state.Journal;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lets through the events that concern this project, for one pass over the logs. */
final class Intake implements Consumer<Event> {
  private final Capture capture;
  private final Journal journal;
  private final Predicate<Origin> wanted;
  private final Instant oldest;
  private Event.@Nullable Numbered numbered;
  private int tooOld;

  Intake(Capture capture, Journal journal, Predicate<Origin> wanted, Instant oldest) {
    this.capture = capture;
    this.journal = journal;
    this.wanted = wanted;
    this.oldest = oldest;
  }

  @Override
  public void accept(Event event) {
    if (event instanceof Event.Said said) {
      said(said.turn());
    } else if (event instanceof Event.Withdrawn withdrawn) {
      withdrawn.turns().forEach(turn -> journal.withdraw(withdrawn.thread(), turn));
    } else if (event instanceof Event.Reverted reverted) {
      journal.revert(reverted);
    } else if (event instanceof Event.Numbered log) {
      numbered = log;
    }
  }

  private void said(Turn turn) {
    boolean ours = wanted.test(turn.origin());
    if ((ours && !turn.ts().isBefore(oldest)) || journal.find(turn.id()).isPresent()) {
      capture.accept(turn);
    } else if (ours) {
      tooOld++;
    }
  }

  /** Called when a log has been read to its end. */
  void endOfLog(boolean turnIsOpen) {
    if (numbered != null && !turnIsOpen) {
      journal.withdrawUnnumbered(numbered.thread(), numbered.log());
    }
    numbered = null;
  }

  /** How many of the project's turns were left for a replay. */
  int tooOld() {
    return tooOld;
  }
}
