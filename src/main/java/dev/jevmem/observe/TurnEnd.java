package dev.jevmem.observe;

import dev.jevmem.transcript.Turn;
import java.nio.file.Path;

/** An agent's word that a turn has just ended. */
public sealed interface TurnEnd {
  /** The turn is the last in this log, which may not hold its answer yet. */
  record Logged(Path log, String answer) implements TurnEnd {}

  /** The turn is in no log. */
  record Given(Turn turn) implements TurnEnd {}
}
