package dev.jevmem.agent;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.context.ContextHooks;
import dev.jevmem.context.ScrubbedAhead;
import dev.jevmem.memory.Row;
import dev.jevmem.observe.TurnEnd;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Block;
import dev.jevmem.recall.Conversation;
import dev.jevmem.recall.Recall;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Answers the agents' hook events, in the daemon or in the hook's own process. */
final class Hooks implements AutoCloseable {
  private static final List<String> PROMPT_FIELDS =
      List.of("prompt", "user_prompt", "user_prompt_raw");

  private final Project project;
  private final Duration patience;
  private final Stops stops;
  private final Config config;
  private final ScrubbedAhead scrubbed = new ScrubbedAhead();
  private final Searches searches;

  /** Takes the turn that has just ended. */
  interface Stops {
    void take(TurnEnd end) throws IOException;
  }

  /** {@code patience} is how long a prompt may wait for rows to be embedded. */
  Hooks(Project project, Config config, Duration patience, Stops stops) {
    this.project = project;
    this.config = config;
    this.patience = patience;
    this.stops = stops;
    this.searches = new Searches(project);
  }

  /** What the hook is to print; often nothing. */
  String answer(byte[] request) throws IOException {
    int start = HookRequest.inputStart(request);
    JsonNode payload;
    try {
      payload = Json.MAPPER.readTree(request, start, request.length - start);
    } catch (JsonProcessingException e) {
      throw new Failure(
          "the hook's input " + Json.problem(e) + "; run `jevmem init` to repair the hook", e);
    }
    String event =
        payload
            .path("hook_event_name")
            .asText(first(payload, PROMPT_FIELDS).isEmpty() ? "Stop" : "UserPromptSubmit");
    if (!config.enabled()) {
      return "";
    }
    ContextHooks context = new ContextHooks(project, config, payload, HookRequest.wishes(request));
    context.lookAhead(scrubbed);
    switch (event) {
      case "UserPromptSubmit" -> {
        notePrompt(context, prompt(payload));
        return adding(event, recall(event, payload));
      }
      case "SessionStart" -> {
        return adding(event, (recall(event, payload) + "\n" + context.startNote()).strip());
      }
      case "PostToolUse" -> {
        return context
            .toolOutput()
            .map(shorter -> output(event, "updatedToolOutput", shorter))
            .orElse("");
      }
      case "Stop" -> stop(payload);
      case "PostCompact" ->
          new Conversation(project, payload.path("session_id").asText("")).forget();
      // The rest come from the compaction mod.
      case HookRequest.COMPACTION -> {
        ObjectNode labels = Json.object();
        context.compact(scrubbed).forEach(labels::put);
        return Json.write(Json.object().set("labels", labels));
      }
      case "CompactionShare" -> {
        return Json.write(Json.object().put("compactAt", context.compactAt()));
      }
      case "CompactionFailure" ->
          throw new Failure(
              "the compaction mod failed: "
                  + payload.path("error").asText()
                  + "; run `jevmem init` to renew it");
      default -> {}
    }
    return "";
  }

  private static String adding(String event, String text) {
    return text.isEmpty() ? "" : output(event, "additionalContext", TextNode.valueOf(text));
  }

  private static String output(String event, String field, JsonNode value) {
    ObjectNode specific = Json.object().put("hookEventName", event).set(field, value);
    return Json.write(Json.object().set("hookSpecificOutput", specific)) + "\n";
  }

  /** A fault here must not cost the prompt its rows. */
  private void notePrompt(ContextHooks context, String prompt) {
    try {
      context.notePrompt(prompt);
    } catch (IOException | RuntimeException e) {
      new QuietProgress(project).failed(e);
    }
  }

  private static String prompt(JsonNode payload) {
    return payload.path("message").asText(first(payload, PROMPT_FIELDS));
  }

  private synchronized String recall(String event, JsonNode payload) throws IOException {
    Recall memory = searches.rows();
    String session = payload.path("session_id").asText("");
    Conversation conversation = new Conversation(project, session);
    if (session.isEmpty()
        || List.of("compact", "clear").contains(payload.path("source").asText(""))) {
      conversation.forget();
    }
    List<Row> rows =
        event.equals("SessionStart")
            ? memory.standing(conversation::hasSeen)
            : memory.forPrompt(prompt(payload), conversation::hasSeen, patience);
    if (rows.isEmpty()) {
      return "";
    }
    conversation.saw(rows);
    return Block.of(rows);
  }

  /** Runs a prompt that nobody sees, so that the first real one finds everything loaded. */
  synchronized void warmUp() throws IOException {
    searches
        .rows()
        .forPrompt("How are sessions stored?", row -> false, Duration.ZERO)
        .forEach(Block::text);
    Json.write(
        Json.object().put("", Block.of(List.of(Row.of("a", "bug", "a: b", Instant.EPOCH, 1)))));
    scrubbed.start();
    try {
      ContextHooks.warmUp(project, config);
    } catch (Failure drawerIsUnusable) {
      new QuietProgress(project).failed(drawerIsUnusable);
    }
  }

  private void stop(JsonNode payload) throws IOException {
    String answer = first(payload, List.of("assistant_message", "last_assistant_message"));
    String user = first(payload, List.of("user_message", "message"));
    String transcript = payload.path("transcript_path").asText("");
    if (!user.isEmpty()) {
      Origin origin = Origin.direct("hook", payload.path("session_id").asText("hook"));
      Instant now = Times.now();
      stops.take(
          new TurnEnd.Given(
              new Turn(
                  Ids.of(12, origin.thread(), now.truncatedTo(ChronoUnit.MINUTES), user, answer),
                  now,
                  user,
                  answer,
                  List.of(),
                  Turn.Status.COMPLETE,
                  false,
                  origin)));
    } else if (!transcript.isEmpty()) {
      stops.take(new TurnEnd.Logged(Path.of(transcript), answer));
    }
  }

  private static String first(JsonNode payload, List<String> fields) {
    return fields.stream()
        .map(field -> payload.path(field).asText(""))
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  @Override
  public synchronized void close() {
    searches.close();
  }
}
