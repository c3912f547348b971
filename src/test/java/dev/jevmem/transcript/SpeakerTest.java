package dev.jevmem.transcript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Only what a person typed is a turn. */
class SpeakerTest extends ProjectTest {

  private static Map<String, Object> modelInput(String text) {
    return Map.of(
        "type",
        "message",
        "role",
        "user",
        "content",
        List.of(Map.of("type", "input_text", "text", text)));
  }

  @Test
  void anItemAndItsTwinAreOneMessage() throws IOException {
    Map<String, Object> item =
        Map.of("type", "UserMessage", "content", List.of(Map.of("type", "text", "text", SQLITE)));
    thread("a")
        .start(1)
        .record("response_item", modelInput(SQLITE))
        .record("event_msg", Map.of("type", "item_completed", "item", item))
        .done()
        .appendTo(log("a"));
    assertEquals(List.of(SQLITE), taken());
  }

  @Test
  void injectedContextIsNotHuman() throws IOException {
    Log log =
        thread("a")
            .record(
                "response_item",
                modelInput(
                    "# AGENTS.md instructions\n\n<INSTRUCTIONS>Never use tabs</INSTRUCTIONS>"));
    for (String tag :
        List.of(
            "environment_context",
            "subagent_notification",
            "skill",
            "turn_aborted",
            "recommended_plugins")) {
      log.record("response_item", modelInput("<" + tag + ">" + RULE + "</" + tag + ">"));
    }
    log.turn("hi").appendTo(log("a"));
    assertEquals(List.of("hi"), taken());
    assertLive();
  }

  @Test
  void theOldestLogsTellContextFromAMessageAboutIt() throws IOException {
    Log log = new Log().raw("{\"id\":\"a\",\"timestamp\":\"" + Times.now() + "\"}\n");
    String typed = "<environment_context> shows up in my output";
    for (String text :
        List.of(
            "<user_instructions>" + RULE + "</user_instructions>",
            "<environment_context><cwd>" + root + "</cwd></environment_context>",
            typed)) {
      log.raw(Json.write(modelInput(text)) + "\n");
    }
    log.raw("{\"type\":\"message\",\"role\":\"assistant\",\"content\":[{\"text\":\"Odd.\"}]}\n")
        .appendTo(log("a"));
    assertEquals(List.of(typed), taken());
  }

  @Test
  void subagentsAreNotConversations() throws IOException {
    new Log()
        .meta("a", root, "source", Map.of("subagent", "review"))
        .turn("Do not edit any files.")
        .appendTo(log("a"));
    assertEquals(List.of(), taken());
  }

  @Test
  void aKilledReviewDoesNotHideLaterTurns() throws IOException {
    thread("a")
        .event("entered_review_mode")
        .start(1)
        .user("Review the changes.")
        .turn(RULE)
        .appendTo(log("a"));
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void aMessageTypedMidTurnCounts() throws IOException {
    thread("a").start(1).user("add a page").user(RULE).agent("Done.").done().appendTo(log("a"));
    assertEquals(List.of("null", "Done."), observe().ok().field("assistant"));
    assertLive("phone numbers");
  }

  @Test
  void anAbortedTurnCountsForWhatWasSaid() throws IOException {
    thread("a").start(1).user(RULE).event("turn_aborted").appendTo(log("a"));
    assertEquals(List.of("aborted"), observe().ok().field("status"));
    assertLive("phone numbers");
  }

  @Test
  void aPlanModeAnswerIsReadWithItsQuestion() throws IOException {
    Map<String, String> answer =
        Map.of("question", "Which job queue should we use for order emails?", "answer", "RabbitMQ");
    thread("a")
        .start(1)
        .user("Plan the emails.")
        .record("retained_context", Map.of("type", "verified_answer", "questions", List.of(answer)))
        .agent("Here is the plan.")
        .done()
        .appendTo(log("a"));
    assertEquals("RabbitMQ", observe().ok().json().get(0).at("/answers/0/answer").asText());
    assertLive("order emails? RabbitMQ");
  }

  @Test
  void scriptedRunsCanBeLeftOut() throws IOException {
    new Log().meta("a", root, "source", "exec").turn(RULE).appendTo(log("a"));
    assertEquals(List.of(RULE), taken("--dry-run"));
    Files.writeString(
        root.resolve("jevmem.config.json"), "{\"observe\": {\"scriptedRuns\": false}}");
    assertEquals(List.of(), taken());
  }

  @Test
  void aLargeLogWithNoTurnIsAWarning() throws IOException {
    Log log = thread("a");
    IntStream.range(0, 400)
        .forEach(
            i ->
                log.record(
                    "event_msg", Map.of("type", "future_message", "text", "word ".repeat(200))));
    log.appendTo(log("a"));
    assertTrue(observe().ok().err().contains("no turn was recognised"));
  }
}
