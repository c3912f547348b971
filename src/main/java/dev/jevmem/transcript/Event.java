package dev.jevmem.transcript;

import java.util.List;

/** What a log says has happened. */
public sealed interface Event {
  /** The person said something. */
  record Said(Turn turn) implements Event {}

  /** The person took these turns back. Only the thread that they were said in can do so. */
  record Withdrawn(String thread, List<String> turns) implements Event {}

  /**
   * The thread goes on in {@code log}; its turns in earlier logs, from an ordinal on, are taken
   * back.
   */
  record Reverted(String thread, String log, long fromOrdinal) implements Event {}

  /**
   * The log numbers its records. If it once did not, the turns that it has dropped were taken back.
   */
  record Numbered(String thread, String log) implements Event {}
}
