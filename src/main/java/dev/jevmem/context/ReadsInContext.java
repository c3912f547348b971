package dev.jevmem.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an agent can still see of its earlier reads, by the end of its own transcript. That holds
 * what the model was really shown, and its chain of parents leaves out all that was rewound.
 */
final class ReadsInContext {
  private static final int WINDOW_BYTES = 4 << 20;
  private static final int NEWEST_BYTES = 256 << 10;
  // After an idle hour Claude Code can clear old results, and need not write that down.
  private static final Duration OLDEST = Duration.ofMinutes(30);
  private static final Duration PATIENCE = Duration.ofMillis(400);
  private static final Duration POLL = Duration.ofMillis(10);

  private final Path transcript;
  private final String call;

  /** {@code event} is the PostToolUse input of the new read. */
  ReadsInContext(JsonNode event) {
    String main = event.path("transcript_path").asText("");
    String agent = event.path("agent_id").asText("");
    this.transcript =
        agent.isEmpty()
            ? Path.of(main)
            : Path.of(main.replaceFirst("\\.jsonl$", ""), "subagents", "agent-" + agent + ".jsonl");
    this.call = event.path("tool_use_id").asText("");
  }

  /** Whether one earlier read of the file showed all of these numbered lines. */
  boolean holds(String path, String lines) throws IOException {
    if (call.isEmpty() || !Files.isRegularFile(transcript)) {
      return false;
    }
    awaitCall();
    String tail = tail(WINDOW_BYTES);
    String quoted = Json.write(lines);
    // Most reads are first reads, and this settles them without parsing anything.
    if (!tail.contains(quoted.substring(1, quoted.length() - 1))) {
      return false;
    }
    List<JsonNode> records = records(tail);
    Set<String> showing = callsThatShowed(records, "\n" + lines + "\n");
    Instant since = notClearedSince(records);
    return ancestors(records).stream()
        .filter(record -> time(record).isAfter(since))
        .flatMap(ReadsInContext::blocks)
        .anyMatch(
            block ->
                showing.contains(block.path("id").asText())
                    && block.path("name").asText().equals("Read")
                    && block.at("/input/file_path").asText().equals(path));
  }

  /** The transcript is written a moment late. Once it has this call, it has all before it. */
  private void awaitCall() throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!tail(NEWEST_BYTES).contains(call) && System.nanoTime() < deadline) {
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private String tail(int most) throws IOException {
    try (InputStream in = Files.newInputStream(transcript)) {
      in.skipNBytes(Math.max(0, Files.size(transcript) - most));
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static List<JsonNode> records(String tail) {
    List<JsonNode> records = new ArrayList<>();
    for (String line : tail.split("\n")) {
      try {
        records.add(Json.MAPPER.readTree(line));
      } catch (JsonProcessingException cutOff) {
        // The window's first and last lines. Any other gap breaks the chain, so nothing is folded.
      }
    }
    return records;
  }

  private static Set<String> callsThatShowed(List<JsonNode> records, String lines) {
    return records.stream()
        .flatMap(ReadsInContext::blocks)
        .filter(block -> ("\n" + block.path("content").asText("") + "\n").contains(lines))
        .map(block -> block.path("tool_use_id").asText())
        .collect(Collectors.toSet());
  }

  /** A mod's compaction writes the kept messages again after its boundary, with their old times. */
  private static Instant notClearedSince(List<JsonNode> records) {
    return Stream.concat(
            Stream.of(Times.now().minus(OLDEST)),
            records.stream()
                .filter(record -> record.path("subtype").asText().endsWith("compact_boundary"))
                .map(ReadsInContext::time))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  /** The records that lead to the new call. */
  private List<JsonNode> ancestors(List<JsonNode> records) {
    List<JsonNode> chain = new ArrayList<>();
    String parent = null;
    for (int at = records.size() - 1; at >= 0; at--) {
      JsonNode record = records.get(at);
      if (parent == null
          ? record.has("uuid")
              && blocks(record).anyMatch(use -> use.path("id").asText().equals(call))
          : record.path("uuid").asText().equals(parent)) {
        chain.add(record);
        parent = record.path("parentUuid").asText("none");
      }
    }
    return chain;
  }

  private static Stream<JsonNode> blocks(JsonNode record) {
    return record.at("/message/content").valueStream();
  }

  private static Instant time(JsonNode record) {
    return Times.parse(record.path("timestamp").asText()).orElse(Instant.EPOCH);
  }
}
