package dev.jevmem.observe;

import dev.jevmem.capture.Workspace;
import dev.jevmem.state.Cursors;
import dev.jevmem.state.Database;
import dev.jevmem.tail.Bookmark;
import dev.jevmem.tail.LogFile;
import dev.jevmem.tail.RecordReader;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.LogFormat;
import dev.jevmem.transcript.LogParser;
import io.airlift.compress.MalformedInputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Reads what is new in a log, and stores its turns and its cursor together. */
final class LogReader {
  private static final long LARGE_LOG = 256 << 10;
  // Old logs never mark an end, so an answer followed by a short silence has to do.
  private static final long QUIET_AFTER_ANSWER_MILLIS = 3000;
  private static final int MOST_OPEN = 64;

  private final Database database;
  private final Cursors cursors;
  private final long quietMillis;
  private final Progress progress;
  private final Map<String, Cursors.Seen> seen;
  // Parsers in the middle of a turn, so that a long turn is not read again at every append.
  private final Map<String, Reading> open = new HashMap<>();
  private final Set<String> warned = new HashSet<>();
  private Consumer<Event> events = event -> {};

  private record Reading(LogParser parser, Bookmark bookmark) {}

  LogReader(Workspace workspace, Progress progress) {
    this.database = workspace.state().database();
    this.cursors = new Cursors(database);
    this.quietMillis = (long) (workspace.config().number("/observe/quietSeconds") * 1000);
    this.progress = progress;
    this.seen = cursors.allSeen();
  }

  boolean isNew(LogFile log) {
    return !seen.containsKey(log.name());
  }

  /** Whether the log has changed, or has an open turn that it may be time to take. */
  boolean needsReading(LogFile log, boolean lastPass) {
    Cursors.Seen last = seen.get(log.name());
    return last == null
        || !last.stamp().equals(log.stamp())
        || (last.due() > 0 && (lastPass || isDue(last.due() - System.currentTimeMillis())));
  }

  /** A wait that is longer than any that is set comes from a clock that has gone back. */
  private boolean isDue(long millisLeft) {
    return millisLeft <= 0 || millisLeft > 2 * quietMillis;
  }

  /** Whether the log has an open turn that will be taken if it stays quiet. */
  boolean isWaiting(LogFile log) {
    Cursors.Seen last = seen.get(log.name());
    return last != null && last.due() > 0;
  }

  /** Notes a log as it is, unread, so that any change to it is noticed. */
  void passOver(LogFile log) {
    remember(
        log.name(),
        new Cursors.Seen(log.stamp(), 0),
        new Cursors.Cursor(new Bookmark(0, "", ""), ""));
  }

  /**
   * @param whole whether to start at the beginning, whatever the cursor says
   * @param lastPass whether the run ends after this, and so cannot wait for a next turn
   */
  void read(LogFormat format, LogFile log, Intake intake, boolean whole, boolean lastPass)
      throws IOException {
    events = intake;
    Reading held = open.remove(log.name());
    try {
      Reading start =
          !whole && held != null && held.bookmark.holdsIn(log) ? held : resume(format, log, whole);
      database.transaction(() -> readFrom(start, format, log, intake, lastPass));
    } catch (NoSuchFileException moved) {
      // The next scan finds it under its new path.
      seen.remove(log.name());
    } catch (IOException | MalformedInputException e) {
      warnOnce(
          log,
          "cannot be read ("
              + e.getMessage()
              + "); check its permissions, or whether it is damaged");
    } catch (RuntimeException e) {
      seen.remove(log.name());
      throw e;
    }
  }

  private Reading resume(LogFormat format, LogFile log, boolean whole) throws IOException {
    Cursors.Cursor cursor = whole ? null : cursors.of(log.name()).orElse(null);
    if (cursor == null || !cursor.bookmark().holdsIn(log)) {
      cursor = new Cursors.Cursor(Bookmark.at(log, 0), "");
    }
    try {
      return new Reading(
          format.parser(log, cursor.parserState(), event -> events.accept(event)),
          cursor.bookmark());
    } catch (UncheckedIOException | NumberFormatException damagedCursor) {
      return new Reading(
          format.parser(log, "", event -> events.accept(event)), Bookmark.at(log, 0));
    }
  }

  private void readFrom(
      Reading start, LogFormat format, LogFile log, Intake intake, boolean lastPass)
      throws IOException {
    LogParser parser = start.parser;
    long end;
    try (RecordReader reader = new RecordReader(log, start.bookmark.offset(), format.shape())) {
      for (RecordReader.Entry record = reader.next(); record != null; record = reader.next()) {
        parser.accept(record);
      }
      end = reader.settled();
      if (reader.oversized() > 0) {
        warnOnce(log, "has a message of over 4 million characters, which was left out");
      }
    }
    if (end > LARGE_LOG && !parser.isUnderstood()) {
      warnOnce(
          log,
          "is large, but no turn was recognised in it; the log format may have changed, so look for a newer jevmem");
    }
    long due = takeIfQuiet(parser, log, lastPass);
    intake.endOfLog(parser.waiting() != LogParser.Waiting.NOTHING);
    LogParser.Checkpoint checkpoint = parser.checkpoint(end);
    remember(
        log.name(),
        new Cursors.Seen(log.stamp(), due),
        new Cursors.Cursor(Bookmark.at(log, checkpoint.offset()), checkpoint.state()));
    if (parser.openTurn().isPresent() || checkpoint.offset() < end) {
      if (open.size() >= MOST_OPEN) {
        open.clear();
      }
      open.put(log.name(), new Reading(parser, Bookmark.at(log, end)));
    }
  }

  /** Takes the open turn if its time has come. Otherwise says when that will be; 0 for never. */
  private long takeIfQuiet(LogParser parser, LogFile log, boolean lastPass) {
    LogParser.Waiting waiting = parser.waiting();
    if (waiting == LogParser.Waiting.NOTHING) {
      return 0;
    }
    long now = System.currentTimeMillis();
    long active =
        java.util.stream.LongStream.of(log.modified(), parser.lastActivity().toEpochMilli())
            .filter(time -> time <= now + quietMillis)
            .max()
            .orElse(0);
    boolean answered = waiting == LogParser.Waiting.NEXT_TURN;
    long due = active + (answered ? Math.min(quietMillis, QUIET_AFTER_ANSWER_MILLIS) : quietMillis);
    if (due > now && !(answered && lastPass) && waiting != LogParser.Waiting.AFTERTHOUGHT) {
      return due;
    }
    takeOpenTurn(parser);
    return 0;
  }

  private void takeOpenTurn(LogParser parser) {
    parser
        .openTurn()
        .ifPresent(
            turn -> turn.turns(false, true).forEach(said -> events.accept(new Event.Said(said))));
  }

  /** Takes the open turn of a log that has just been read, with an answer that the log may lack. */
  void answer(LogFile log, String answer) throws IOException {
    Reading reading = open.get(log.name());
    if (reading != null
        && reading.parser.waiting() != LogParser.Waiting.AFTERTHOUGHT
        && !answer.isBlank()) {
      reading.parser.openTurn().ifPresent(turn -> turn.reply(answer, true));
      database.transaction(() -> takeOpenTurn(reading.parser));
    }
  }

  private void remember(String log, Cursors.Seen stamp, Cursors.Cursor cursor) {
    cursors.save(log, stamp, cursor);
    seen.put(log, stamp);
  }

  private void warnOnce(LogFile log, String problem) {
    if (warned.add(log.name())) {
      progress.warn(log.path() + " " + problem);
    }
  }
}
