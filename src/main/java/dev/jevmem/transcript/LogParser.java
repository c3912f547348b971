package dev.jevmem.transcript;

import dev.jevmem.tail.RecordReader;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Turns the records of one log into events. */
public interface LogParser {
  /** A place between turns, from which a new parser can go on. The state holds no conversation. */
  record Checkpoint(long offset, String state) {}

  /** What the end of the log, as read so far, is waiting for. */
  enum Waiting {
    NOTHING,
    /** An end marker, or an answer. */
    END,
    /** The turn is answered, and this log never marks an end. */
    NEXT_TURN,
    /** The turn has ended, though the log may still add to its answer. */
    AFTERTHOUGHT
  }

  void accept(RecordReader.Entry record) throws IOException;

  Waiting waiting();

  /** The turn that the log has not closed. It can be taken provisionally, and stays open. */
  Optional<OpenTurn> openTurn();

  /** The time of the last record that counted. */
  Instant lastActivity();

  /** Whether the log has shown a message, or a reason to have none. */
  boolean isUnderstood();

  /** The latest checkpoint, given that the log has been read up to {@code offset}. */
  Checkpoint checkpoint(long offset);
}
