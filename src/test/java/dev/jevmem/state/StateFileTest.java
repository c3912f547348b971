package dev.jevmem.state;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StateFileTest extends ProjectTest {
  private Path database() {
    return root.resolve(".jevmem/state.db");
  }

  /** The dump is of a database that the first release wrote. */
  @Test
  void aVersionOneDatabaseOpensWhole() throws IOException {
    Files.createDirectory(database().getParent());
    try (Database old = new Database(database().toString())) {
      old.script(Files.readString(Path.of("src/test/resources/state-1.sql")));
    }
    JsonNode hit = jevmem("history", "--json", "phone numbers").ok().json().get(0);
    assertTrue(hit.get("user").asText().contains("phone numbers must never"), hit.toString());
    assertTrue(jevmem("why", hit.get("turn").asText()).ok().out().contains("SAVED"));
    assertEquals(1, jevmem("stats", "--json").json().get(0).at("/labels/right").asInt());
    assertTrue(jevmem("doctor").out().contains("off the record since"));
    assertEquals(List.of(), taken("--log", demoLog()));
  }

  private static Path demoLog() throws IOException {
    try (Stream<Path> files =
        Files.walk(Path.of("fixtures/codex-logs/demo/sessions").toAbsolutePath())) {
      return files.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
  }

  @Test
  void aNewerDatabaseIsLeftAlone() throws IOException {
    observe().ok();
    try (Database newer = new Database(database().toString())) {
      newer.script("PRAGMA user_version = 99");
    }
    assertTrue(observe().err().contains("written by a newer jevmem"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"garbage", "empty", "cut", "turns", "cursors"})
  void damageIsSetAsideAndNoRowIsDoubled(String damage) throws IOException {
    Log log = thread("a").turn(SQLITE).turn(RULE);
    log.appendTo(log("a"));
    observe().ok();
    byte[] bytes = Files.readAllBytes(database());
    switch (damage) {
      case "garbage" -> new Random(1).nextBytes(bytes);
      case "empty" -> bytes = new byte[0];
      case "cut" -> bytes = Arrays.copyOf(bytes, bytes.length / 3);
      default -> {
        try (Database open = new Database(database().toString())) {
          int page =
              open.first(
                      "SELECT rootpage FROM sqlite_schema WHERE name = ?",
                      row -> row.getInt(1),
                      damage)
                  .orElseThrow();
          Arrays.fill(bytes, (page - 1) * 4096, page * 4096, (byte) 0x55);
        }
      }
    }
    Files.write(database(), bytes);
    log.turn(STYLE).appendTo(log("a"));

    String said = observe().ok().err();
    assertTrue(
        said.contains(damage.equals("cursors") ? "Nothing was lost" : "the history of turns"),
        said);
    assertLive("SQLite", "phone", "imperative");
    try (Stream<Path> files = Files.list(database().getParent())) {
      assertEquals(
          1, files.filter(kept -> kept.toString().matches(".*state.damaged-\\d+.db")).count());
    }
    observe("--replay").ok();
    assertLive("SQLite", "phone", "imperative");
    assertEquals(List.of(SQLITE), jevmem("history", "--json", "SQLite").field("user"));
  }
}
