package dev.jevmem.transcript.codex;

import dev.jevmem.tail.LogFile;
import dev.jevmem.tail.RecordReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds what a thread had said when it was forked, since older forks copy it with new times. */
final class Lineage {
  private static final int REMEMBERED_THREADS = 8;

  /** A human message, without its text. */
  record Spoken(String id, String textHash, long ts) {}

  private record Reading(String stamp, List<Spoken> messages) {}

  private final CodexFormat format;
  private final Map<String, Reading> readings = new HashMap<>();
  private final Set<String> beingRead = new HashSet<>();
  private Collection<LogFile> logs = List.of();
  private long listedAt;

  Lineage(CodexFormat format) {
    this.format = format;
  }

  /** The messages in a thread's log, inherited ones included; empty if the log cannot be found. */
  Optional<List<Spoken>> messagesOf(String thread) throws IOException {
    LogFile log = find(thread).orElse(null);
    if (log == null || !beingRead.add(thread)) {
      return Optional.empty();
    }
    try {
      Reading reading = readings.get(thread);
      if (reading == null || !reading.stamp().equals(log.stamp())) {
        reading = new Reading(log.stamp(), read(log));
        if (readings.size() >= REMEMBERED_THREADS) {
          readings.clear();
        }
        readings.put(thread, reading);
      }
      return Optional.of(reading.messages());
    } finally {
      beingRead.remove(thread);
    }
  }

  private Optional<LogFile> find(String thread) throws IOException {
    Optional<LogFile> log = listed(thread);
    // Listing again for each fork of a deleted thread would be slow.
    if (log.isEmpty() && System.currentTimeMillis() - listedAt > logs.size() / 10) {
      logs = LogFile.list(format.folders(), format::isLog);
      listedAt = System.currentTimeMillis();
      log = listed(thread);
    }
    return log;
  }

  private Optional<LogFile> listed(String thread) {
    String ending = "-" + thread + ".jsonl";
    return logs.stream()
        .filter(log -> log.name().endsWith(ending))
        .findFirst()
        .flatMap(log -> LogFile.at(log.path()));
  }

  private List<Spoken> read(LogFile log) throws IOException {
    List<Spoken> messages = new ArrayList<>();
    CodexParser parser = new CodexParser(log.name(), "", this, event -> {});
    parser.listen(messages::add);
    try (RecordReader reader = new RecordReader(log, 0, CodexFormat.SHAPE)) {
      for (RecordReader.Entry record = reader.next(); record != null; record = reader.next()) {
        parser.accept(record);
      }
    }
    return messages;
  }
}
