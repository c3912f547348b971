package dev.jevmem.transcript;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaudeTest extends ProjectTest {

  private Path session(String name) {
    return home.resolve(".claude/projects/-x-my-app/" + name + ".jsonl");
  }

  @Test
  void aTurnIsTakenAtItsAnswerAndOnlyOnce() throws IOException {
    Transcript log = new Transcript(root);
    log.user(RULE);
    log.assistant("Let me look.", "tool_use");
    log.user(List.of(Map.of("tool_use_id", "t", "type", "tool_result", "content", SQLITE)));
    log.writeTo(session("one"));
    assertEquals(List.of(), taken());
    log.assistant("Masked.", "end_turn");
    log.writeTo(session("one"));
    assertEquals(List.of("Masked."), observe().ok().field("assistant"));
    log.turn("yes").turn("yes").writeTo(session("one"));
    assertEquals(List.of("yes", "yes"), taken());
    assertLive("phone");
  }

  @Test
  void branchesAndRepeatedLinesAddOnlyTheNewTurn() throws IOException {
    Transcript log = new Transcript(root).turn(SQLITE);
    log.writeTo(session("one"));
    taken();
    log.records().add(1, log.records().get(0));
    log.turn(RULE).records().forEach(record -> record.put("sessionId", "two"));
    log.writeTo(session("two"));
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void dialogueThatACompactionWritesAgainIsNotNew() throws IOException {
    Transcript log = new Transcript(root).turn(SQLITE);
    log.user(RULE);
    List<ObjectNode> copies =
        log.records().stream()
            .map(record -> record.deepCopy().put("uuid", UUID.randomUUID().toString()))
            .toList();
    log.add("system").put("subtype", "compact_boundary");
    log.records().addAll(copies);
    log.assistant("Masked.", "end_turn");
    log.writeTo(session("one"));
    assertEquals(List.of("Done.", "Masked."), observe().ok().field("assistant"));
  }

  @Test
  void whatNobodyTypedIsNoTurn() throws IOException {
    Transcript log = new Transcript(root);
    Stream.of(
            "<task-notification><summary>Bug: build failed</summary></task-notification>",
            "<command-name>/clear</command-name>",
            "<local-command-stdout>x</local-command-stdout>",
            "[Request interrupted by user]",
            "<system-reminder>x</system-reminder>")
        .forEach(log::turn);
    Stream.of("isMeta", "isCompactSummary", "isSidechain")
        .forEach(flag -> log.user(RULE).put(flag, true));
    log.add("api-request-blob").putPOJO("message", Map.of("role", "user", "content", RULE));
    log.turn("<ide_opened_file>a.py</ide_opened_file>\nhi").writeTo(session("one"));
    assertEquals(List.of("hi"), taken());
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true"})
  void aMessageTypedMidTurnCountsOnce(boolean queueRows, boolean attachment) throws IOException {
    Transcript log = new Transcript(root);
    log.user("run the tests");
    if (queueRows) {
      log.add("queue-operation").put("operation", "enqueue").put("content", RULE);
      log.add("queue-operation").put("operation", "remove").put("reason", "absorbed_mid_turn");
    }
    if (attachment) {
      log.add("attachment")
          .putObject("attachment")
          .put("type", "queued_command")
          .put("commandMode", "prompt")
          .put("prompt", RULE);
    }
    log.assistant("They pass.", "end_turn");
    log.writeTo(session("one"));
    assertEquals(List.of("run the tests", RULE), taken());
  }

  @Test
  void aMessageTypedDuringASlashCommandCounts() throws IOException {
    Transcript log = new Transcript(root).turn("hi");
    log.user("<command-name>/review</command-name>");
    log.add("attachment").putObject("attachment").put("type", "queued_command").put("prompt", RULE);
    log.assistant("Reviewed.", "end_turn");
    log.writeTo(session("one"));
    assertEquals(List.of("hi", RULE), taken());
  }

  @Test
  void anInterruptedTurnIsAborted() throws IOException {
    Transcript log = new Transcript(root);
    log.user(RULE);
    log.user(List.of(Map.of("type", "text", "text", "[Request interrupted by user]")));
    assertEquals(
        List.of("aborted"),
        observe("--log", log.writeTo(temp.resolve("copy.txt"))).ok().field("status"));
  }

  @Test
  void projectsThatShareAFolderNameAreApart() throws IOException {
    new Transcript(root).turn(RULE).writeTo(session("one"));
    new Transcript(temp.resolve("my_shop")).turn(SQLITE).writeTo(session("two"));
    assertEquals(List.of(RULE), taken());
  }
}
