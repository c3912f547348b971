package dev.jevmem.transcript.claude;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Times;
import dev.jevmem.tail.RecordReader;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.LogParser;
import dev.jevmem.transcript.OpenTurn;
import dev.jevmem.transcript.Origin;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Splits one Claude Code transcript into turns. A message is known by its time and text, which
 * survive resuming, branching and compaction where its uuid and session do not.
 */
final class ClaudeParser implements LogParser {
  private final String log;
  private final Consumer<Event> events;
  private boolean understood;
  private Instant now = Instant.EPOCH;
  // A compaction can write the dialogue up to this time again.
  private Instant copiedUntil;

  private @Nullable OpenTurn turn;
  private MidTurnMessages midTurn = new MidTurnMessages();
  private String turnId = "";
  private Origin origin = Origin.direct("claude", "");
  private Checkpoint start = new Checkpoint(0, "");
  private String replyId = "";
  private String reply = "";
  private boolean ended;

  ClaudeParser(String log, String state, Consumer<Event> events) {
    this.log = log;
    this.events = events;
    this.understood = !state.isEmpty();
    this.copiedUntil = Instant.ofEpochMilli(state.isEmpty() ? -1 : Long.parseLong(state));
  }

  @Override
  public void accept(RecordReader.Entry record) {
    JsonNode json = record.json();
    String type = json.path("type").asText("");
    Instant ts = Times.parse(json.path("timestamp").asText("")).orElse(now);
    understood |= type.equals("user");
    if (json.path("isSidechain").asBoolean() || !ts.isAfter(copiedUntil)) {
      return;
    }
    switch (type) {
      case "user" -> user(json, ts, record.offset());
      case "assistant" -> assistant(json.path("message"));
      case "attachment" -> midTurn.attachment(json.path("attachment"), ts).ifPresent(this::steer);
      case "queue-operation" -> midTurn.queueOperation(json, ts).ifPresent(this::steer);
      case "system" ->
          copiedUntil =
              json.path("subtype").asText("").equals("compact_boundary") ? now : copiedUntil;
      default -> {}
    }
    if (type.equals("user") || type.equals("assistant")) {
      // Records can be a little out of order. More than that is a clock that was set back.
      now = ts.isAfter(now) || ts.isBefore(now.minusSeconds(60)) ? ts : now;
    }
  }

  private void user(JsonNode json, Instant ts, long offset) {
    JsonNode content = json.path("message").path("content");
    if (json.path("isMeta").asBoolean()
        || json.path("isCompactSummary").asBoolean()
        || TypedText.blocks(content).isEmpty()) {
      return;
    }
    String text =
        json.path("origin").path("kind").asText("human").equals("human")
            ? TypedText.of(content)
            : "";
    String id = Ids.of(12, "claude", json.has("timestamp") ? ts : json.path("uuid"), text);
    if (!text.isEmpty() && !id.equals(turnId)) {
      close(false);
      Origin said = open(json, id, offset);
      requireNonNull(turn).add(new OpenTurn.Message(id, ts, text, () -> said));
    } else if (text.isEmpty() && (turn == null || ended || TypedText.isInterruption(content))) {
      // A slash command or a notice starts work too, and the person can speak during it.
      close(!ended);
      open(json, id, offset);
    }
  }

  private Origin open(JsonNode json, String id, long offset) {
    Origin said =
        new Origin(
            "claude",
            json.path("sessionId").asText(log),
            "",
            log,
            -1,
            json.path("cwd").asText(""),
            "",
            json.path("promptSource").asText("").equals("sdk"),
            json.path("uuid").asText(""),
            true);
    turn = new OpenTurn();
    turnId = id;
    origin = said.withoutEcho();
    start = new Checkpoint(offset, state());
    return said;
  }

  private void steer(MidTurnMessages.Typed typed) {
    Origin said = origin;
    if (turn != null) {
      turn.add(
          new OpenTurn.Message(
              Ids.of(12, turnId, typed.text(), typed.nth()), typed.ts(), typed.text(), () -> said));
      ended = false;
    }
  }

  /** A reply comes as one record for each of its blocks. */
  private void assistant(JsonNode message) {
    String text = String.join("\n\n", TypedText.blocks(message.path("content")));
    String stop = message.path("stop_reason").asText("");
    if (turn == null
        || text.isBlank()
        || stop.equals("tool_use")
        || message.path("model").asText("").equals("<synthetic>")) {
      return;
    }
    String id = message.path("id").asText("");
    if (id.isEmpty() || !id.equals(replyId)) {
      reply = text;
    } else if (!reply.endsWith(text)) {
      reply += "\n\n" + text;
    }
    replyId = id;
    ended = !stop.isEmpty();
    turn.reply(reply, ended);
    if (ended) {
      // The copies are over, so an earlier time now means a clock that was set back.
      copiedUntil = Instant.ofEpochMilli(-1);
    }
  }

  private void close(boolean aborted) {
    if (turn != null) {
      turn.turns(aborted, false).forEach(done -> events.accept(new Event.Said(done)));
    }
    turn = null;
    ended = false;
    replyId = "";
    midTurn = new MidTurnMessages();
  }

  @Override
  public Waiting waiting() {
    if (turn == null || turn.isEmpty()) {
      return Waiting.NOTHING;
    } else if (ended) {
      return Waiting.AFTERTHOUGHT;
    }
    return turn.isAnswered() ? Waiting.NEXT_TURN : Waiting.END;
  }

  @Override
  public Optional<OpenTurn> openTurn() {
    return Optional.ofNullable(turn);
  }

  @Override
  public Instant lastActivity() {
    return now;
  }

  @Override
  public boolean isUnderstood() {
    return understood;
  }

  @Override
  public Checkpoint checkpoint(long offset) {
    return turn == null ? new Checkpoint(offset, understood ? state() : "") : start;
  }

  private String state() {
    return Long.toString(copiedUntil.toEpochMilli());
  }
}
