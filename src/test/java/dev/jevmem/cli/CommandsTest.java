package dev.jevmem.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest extends ProjectTest {

  @Test
  void addListAndForget() {
    JsonNode row =
        jevmem("add", "Dead-End", "Tried\nTOKEN=abc123 --> it failed", "--json").ok().json().get(0);
    String id = row.get("id").asText();
    assertEquals("Tried TOKEN=[REDACTED] -- > it failed", row.get("text").asText());
    assertEquals(List.of(row), jevmem("catalog", "--json").ok().json());
    assertTrue(jevmem("why", id).ok().out().contains("by hand"));
    assertEquals(List.of("retired"), jevmem("forget", id, "--json").ok().field("kind"));
    assertEquals("no memories\n", jevmem("list").ok().out());
    assertEquals(List.of(id), jevmem("list", "--all", "--json").ok().field("id"));
  }

  @Test
  void whyExplainsARowAndASkip() throws IOException {
    thread("a").turn(1, RULE, "The logger masks them.").turn("thanks!").appendTo(log("a"));
    List<JsonNode> turns = observe().ok().json();
    String saved = jevmem("why", turns.get(0).at("/rows/0/id").asText()).ok().out();
    assertTrue(
        saved.contains(RULE)
            && saved.contains("The logger masks them.")
            && saved.contains("threshold saveMin"),
        saved);
    assertTrue(
        jevmem("why", turns.get(1).get("turn").asText().substring(0, 6))
            .ok()
            .out()
            .contains("SKIPPED"));
  }

  @ParameterizedTest
  @CsvSource({
    "2,add wish x",
    "2,observe --restore",
    "2,observe --replay --since soon",
    "2,list --loud",
    "2,nonsense",
    "1,forget zzzzzz",
    "1,why zzzzzz",
    "1,observe --log missing.jsonl",
    "1,eval missing.jsonl"
  })
  void anErrorIsOneLineWithItsExitCode(int code, String words) {
    Run run = jevmem((Object[]) words.split(" "));
    assertEquals(
        List.of(code, "", 1L),
        List.of(run.code(), run.out(), run.err().lines().count()),
        run.err());
  }

  @Test
  void aFileInUtf16WithNoMarkIsRefusedUntouched() throws IOException {
    byte[] bytes = "# Notes\n".getBytes(java.nio.charset.StandardCharsets.UTF_16LE);
    Files.write(file, bytes);
    assertTrue(jevmem("add", "todo", "Order ovens").err().contains("is not UTF-8"));
    assertArrayEquals(bytes, Files.readAllBytes(file));
  }

  @Test
  void evalReportsMeasuresAndMisses() throws IOException {
    Map<String, Object> reversal =
        Map.of(
            "user",
            POSTGRES,
            "label",
            Map.of("save", true, "kind", "decision"),
            "contradicts",
            "m1",
            "keeps",
            List.of("Oracle"),
            "existing",
            List.of(Map.of("id", "m1", "kind", "decision", "text", SQLITE)));
    Path cases =
        Files.writeString(
            temp.resolve("cases.jsonl"),
            "\uFEFF"
                + Json.write(reversal)
                + "\r\n\r\n{\"user\": \"thanks\", \"label\": {\"save\": true, \"kind\": \"bug\"}}");
    String report = jevmem("eval", cases).ok().out().replaceAll(" +", " ");
    for (String line :
        List.of(
            "line 1: the row lacks [Oracle]",
            "line 3: wanted bug, got skip",
            "save or skip 50.0% 1/2",
            "supersessions found 100.0% 1/1")) {
      assertTrue(report.contains(line), report);
    }
    assertEquals(
        "m1",
        jevmem("eval", cases, "--json").ok().json().get(0).at("/rows/0/supersedes/0").asText());
    assertFalse(Files.exists(file));
    Files.writeString(cases, "{\"user\": \"a\"}\n{\"assistant\": \"b\"}\n");
    assertTrue(jevmem("eval", cases).err().contains("line 2 has no \"user\""));
  }
}
