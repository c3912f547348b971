package dev.jevmem.support;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes Claude Code transcript records. */
public final class Transcript {
  private final List<ObjectNode> records = new ArrayList<>();
  private final Path folder;
  private Instant clock = Times.now().minusSeconds(5);

  public Transcript(Path folder) {
    this.folder = folder;
  }

  public ObjectNode add(String type) {
    clock = clock.plusMillis(10);
    ObjectNode record =
        Json.object()
            .putNull("parentUuid")
            .put("type", type)
            .put("uuid", UUID.randomUUID().toString())
            .put("timestamp", Times.format(clock))
            .put("cwd", folder.toString())
            .put("sessionId", "one");
    records.add(record);
    return record;
  }

  public ObjectNode user(Object content) {
    return add("user").putPOJO("message", Map.of("role", "user", "content", content));
  }

  public ObjectNode assistant(String text, String stop) {
    return add("assistant")
        .putPOJO(
            "message",
            Map.of(
                "id",
                "msg" + records.size(),
                "stop_reason",
                stop,
                "content",
                List.of(Map.of("type", "text", "text", text))));
  }

  public Transcript turn(String message) {
    user(message);
    assistant("Done.", "end_turn");
    return this;
  }

  public List<ObjectNode> records() {
    return records;
  }

  public Path writeTo(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.write(file, records.stream().map(Json::write).toList());
  }
}
