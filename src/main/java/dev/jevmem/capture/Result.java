package dev.jevmem.capture;

import dev.jevmem.memory.Row;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Turn;
import java.util.List;

/**
 * A turn that is done: its changes are in the file.
 *
 * @param undone what the turn had changed before it was rolled back or decided again
 * @param touched the earlier rows that it superseded or finished, as they are now
 */
public record Result(
    Turn turn, Turn.Status status, Outcome outcome, Outcome undone, List<Row> touched) {}
