package dev.jevmem.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Requests to remote services: what they cost, and the answers that can be used again. */
public record Calls(Database database) {
  private static final int CACHED_ANSWERS = 1000;

  /** {@code error} is empty for a call that worked. */
  public record Call(
      Instant ts,
      String purpose,
      String model,
      long millis,
      boolean cached,
      long tokens,
      double usd,
      String error) {}

  public void add(Call call) {
    database.run(
        "INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        call.ts,
        call.purpose,
        call.model,
        call.millis,
        call.cached,
        call.tokens,
        call.usd,
        call.error);
  }

  public List<Call> all() {
    return database.list(
        "SELECT * FROM calls ORDER BY ts",
        row ->
            new Call(
                Instant.ofEpochMilli(row.getLong(1)),
                row.getString(2),
                row.getString(3),
                row.getLong(4),
                row.getBoolean(5),
                row.getLong(6),
                row.getDouble(7),
                row.getString(8)));
  }

  public Optional<JsonNode> cached(String key) {
    return database.first(
        "SELECT answer FROM answers WHERE key = ?",
        row -> Json.read(row.getString(1), JsonNode.class),
        key);
  }

  public void cache(String key, JsonNode answer) {
    database.run(
        "INSERT OR REPLACE INTO answers (key, answer) VALUES (?, ?)", key, answer.toString());
    database.run(
        "DELETE FROM answers WHERE seq <= (SELECT max(seq) FROM answers) - ?", CACHED_ANSWERS);
  }
}
