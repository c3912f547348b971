package dev.jevmem.transcript;

import dev.jevmem.tail.LogFile;
import dev.jevmem.tail.RecordShape;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** One agent's logs: where they are and how to read them. */
public interface LogFormat {
  /** The folders that hold the logs. They need not exist. */
  List<Path> folders();

  boolean isLog(Path file);

  /** Whether a log that was named by hand is in this format, whatever it is called. */
  boolean recognises(LogFile log);

  /** Whether the log is sure to hold nothing for a project to which these folders are foreign. */
  boolean isForeign(LogFile log, Predicate<String> folders);

  RecordShape shape();

  /** {@code state} is from a {@link LogParser.Checkpoint}, or empty at the start of the log. */
  LogParser parser(LogFile log, String state, Consumer<Event> events);
}
