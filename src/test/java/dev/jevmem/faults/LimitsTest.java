package dev.jevmem.faults;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.support.Run;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** Input past a limit gets one clear line, under a small heap. */
class LimitsTest extends FaultTest {
  private static final List<String> SMALL_HEAP =
      List.of("env", "JEVMEM_JAVA_OPTS=-Xmx64m", "JEVMEM_DAEMON=0");
  private static final String DEEP = "[".repeat(100_000) + "]".repeat(100_000);

  private Path huge(String name) throws IOException {
    Path path = root.resolve(name);
    try (java.io.RandomAccessFile sparse = new java.io.RandomAccessFile(path.toFile(), "rw")) {
      sparse.setLength(3L << 30);
    }
    return path;
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.CsvSource({
    "jevmem.config.json, list",
    "JEVMEM.md, list",
    "cases.jsonl, eval",
    "lines.json, admit"
  })
  void aHugeFileIsRefusedUnread(String name, String command) throws Exception {
    String path = huge(name).toString();
    assertRefused(
        command.equals("list") ? run(SMALL_HEAP, command) : run(SMALL_HEAP, command, path),
        name + " is larger than");
  }

  @Test
  void deepJsonIsRefused() throws IOException {
    Path deep = Files.writeString(temp.resolve("deep.json"), "{\"user\": " + DEEP + "}");
    assertRefused(jevmem("eval", deep), "nesting depth");
    assertRefused(jevmem("admit", deep), "nesting depth");
    Files.copy(deep, root.resolve("jevmem.config.json"));
    assertRefused(jevmem("list"), "nesting depth");
  }

  @Test
  void aMemoryFileOfTheWrongShapeIsRefused() throws Exception {
    Files.writeString(file, "# Ours\n- [todo] " + "x".repeat(10 << 20));
    assertRefused(run(SMALL_HEAP, "list"), "line 2 is longer than 4 MiB");
    Files.writeString(file, "\n".repeat(10 << 20));
    assertRefused(run(SMALL_HEAP, "list"), "over a million lines");
  }

  @Test
  void whatIsAllowedButDoesNotFitNamesTheCure() throws Exception {
    Files.writeString(
        file,
        IntStream.range(0, 900_000)
            .mapToObj(i -> "- [todo] Chore " + i + "\n")
            .collect(Collectors.joining()));
    assertRefused(run(SMALL_HEAP, "list"), "-Xmx");
  }

  @Test
  void deepRecordsInLogsCostOnlyThemselves() throws Exception {
    thread("a")
        .turn(SQLITE)
        .raw(
            "{\"timestamp\":\"2026-09-01T10:00:00Z\",\"type\":\"event_msg\",\"payload\":{\"type\":\"user_message\",\"message\":"
                + DEEP
                + "}}\n")
        .turn(RULE)
        .appendTo(log("a"));
    Path claude =
        new Transcript(root).turn(STYLE).writeTo(home.resolve(".claude/projects/shop/one.jsonl"));
    Files.writeString(
        claude,
        "{\"parentUuid\":null,\"type\":\"user\",\"message\":"
            + DEEP
            + "}\n"
            + Files.readString(claude));
    run(SMALL_HEAP, "observe", "--once").ok();
    assertLive("SQLite", "phone", "imperative");
  }

  @Test
  void aHookIgnoresAndLogsIt() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    for (String input : List.of("{\"prompt\": " + DEEP + "}", "x".repeat(40 << 20))) {
      assertEquals(new Run(0, "", ""), feed(SMALL_HEAP, input, "hook"));
    }
    List<String> logged = Files.readAllLines(root.resolve(".jevmem/errors.log"));
    assertTrue(
        logged.get(0).contains("nesting depth") && logged.get(1).contains("16 MiB"),
        logged.toString());
  }

  @Test
  void theMcpServerRefusesAndGoesOn() throws Exception {
    String input =
        mcpGreeting()
            + DEEP
            + "\n"
            + mcpRequest(1, "ping", Map.of("pad", "x".repeat(70 << 20)))
            + mcpRequest(2, "ping", Map.of());
    List<JsonNode> answers = feed(SMALL_HEAP, input, "mcp").ok().json();
    assertTrue(answers.get(1).at("/error/message").asText().contains("nesting depth"));
    assertTrue(answers.get(2).at("/error/message").asText().contains("4 MiB"));
    assertEquals(2, answers.get(3).get("id").asInt());
  }
}
