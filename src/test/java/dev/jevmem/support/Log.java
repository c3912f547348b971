package dev.jevmem.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** Writes Codex log records, with a clock that starts an hour ago and ticks at each record. */
public final class Log {
  private final StringBuilder text = new StringBuilder();
  private Instant clock;

  public Log() {
    this(Times.now().minusSeconds(3600));
  }

  public Log(Instant start) {
    clock = start;
  }

  public Log record(String type, Map<String, ?> payload) {
    clock = clock.plusMillis(10);
    Map<String, Object> ordered = new LinkedHashMap<>();
    if (payload.containsKey("type")) {
      ordered.put("type", payload.get("type"));
    }
    ordered.putAll(new TreeMap<>(payload));
    return raw(
        Json.write(
                Json.object()
                    .put("timestamp", Times.format(clock))
                    .put("type", type)
                    .putPOJO("payload", ordered))
            + "\n");
  }

  public Log raw(String line) {
    text.append(line);
    return this;
  }

  public Log meta(String thread, Object folder, Object... more) {
    Map<String, Object> payload =
        new HashMap<>(Map.of("id", thread, "cwd", folder.toString(), "source", "cli"));
    for (int i = 0; i < more.length; i += 2) {
      payload.put((String) more[i], more[i + 1]);
    }
    return record("session_meta", payload);
  }

  public Log event(String type) {
    return record("event_msg", Map.of("type", type));
  }

  public Log start(Object turn) {
    return record("event_msg", Map.of("type", "task_started", "turn_id", turn.toString()));
  }

  public Log user(String message) {
    return record("event_msg", Map.of("type", "user_message", "message", message));
  }

  public Log agent(String message) {
    return record(
        "event_msg", Map.of("type", "agent_message", "message", message, "phase", "final_answer"));
  }

  public Log done() {
    return event("task_complete");
  }

  public Log turn(Object id, String message, String answer) {
    return start(id).user(message).agent(answer).done();
  }

  public Log turn(String message) {
    return turn(UUID.randomUUID(), message, "Done.");
  }

  public Log rollBack(int turns) {
    return record("event_msg", Map.of("type", "thread_rolled_back", "num_turns", turns));
  }

  /** The bytes written since the last call. */
  public byte[] take() {
    byte[] bytes = text.toString().getBytes(UTF_8);
    text.setLength(0);
    return bytes;
  }

  public Path appendTo(Path file) throws IOException {
    return append(file, take());
  }

  public static Path append(Path file, byte[] bytes) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }
}
