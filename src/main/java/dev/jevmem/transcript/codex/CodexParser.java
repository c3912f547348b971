package dev.jevmem.transcript.codex;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.tail.RecordReader;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.LogParser;
import dev.jevmem.transcript.OpenTurn;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Splits one Codex log into turns. Each record is judged alone, since one log can mix generations.
 */
final class CodexParser implements LogParser {
  private static final Pattern UUID_SHAPE =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final String IMPORT_NOTICE = "<EXTERNAL SESSION IMPORTED>";

  private final String log;
  private final Lineage lineage;
  private final Consumer<Event> events;
  private final ThreadState state;
  private Consumer<Lineage.Spoken> listener = message -> {};
  private CopiedHistory copies = CopiedHistory.none();
  private Instant now = Instant.EPOCH;
  private long offset;

  // The open turn, and the state from just before it.
  private @Nullable OpenTurn turn;
  private final List<String> messageIds = new ArrayList<>();
  private boolean marked;
  private String turnId = "";
  private long startOffset;
  private boolean startsAmongCopies;
  private ThreadState startState;

  CodexParser(String log, String saved, Lineage lineage, Consumer<Event> events) {
    this.log = log;
    this.lineage = lineage;
    this.events = events;
    this.state = saved.isEmpty() ? new ThreadState() : Json.readStored(saved, ThreadState.class);
    this.startState = state;
  }

  /** Reports every human message to {@code listener}, copied ones too. */
  void listen(Consumer<Lineage.Spoken> listener) {
    this.listener = listener;
  }

  @Override
  public void accept(RecordReader.Entry record) throws IOException {
    JsonNode json = record.json();
    JsonNode payload = json.path("payload");
    String type = json.path("type").asText("");
    offset = record.offset();
    now = Times.parse(json.path("timestamp").asText("")).orElse(now);
    if (state.header == null
        && (type.equals("session_meta") || (type.isEmpty() && json.has("id")))) {
      begin(type.isEmpty() ? json : payload, json.has("ordinal"));
    }
    if (!header().human()) {
      return;
    }
    switch (type) {
      case "turn_context" -> state.folder = payload.path("cwd").asText(state.folder);
      case "event_msg" -> event(payload, json.path("ordinal").asLong(-1));
      case "retained_context" -> answers(HumanText.answersIn(payload.path("questions")));
      case "message" -> bareMessage(json);
      default -> {}
    }
  }

  private Header header() {
    return state.header == null ? Header.fromName(log) : state.header;
  }

  /** Names the log so that a thread's logs sort oldest first. */
  private String logKey() {
    return Times.format(Instant.ofEpochMilli(header().started())) + " " + log;
  }

  private void begin(JsonNode meta, boolean numbered) throws IOException {
    Header header = Header.of(meta, now.toEpochMilli());
    state.header = header;
    state.folder = meta.path("cwd").asText("");
    state.understood = !header.human();
    if (!header.human()) {
      return;
    }
    JsonNode base = meta.path("history_base");
    boolean continues = base.isObject() || log.contains(header.thread() + "_");
    if (continues) {
      state.understood = true;
      events.accept(
          new Event.Reverted(
              header.thread(),
              logKey(),
              base.path("end_ordinal_exclusive").asLong(base.isObject() ? Long.MAX_VALUE : -1)));
    } else if (!header.parent().isEmpty()) {
      copies = new CopiedHistory(header.started(), lineage.messagesOf(header.parent()));
      state.parentMissing = copies.isParentMissing();
    }
    if (numbered) {
      events.accept(new Event.Numbered(header.thread(), logKey()));
    }
  }

  private void event(JsonNode event, long ordinal) {
    JsonNode item = event.path("item");
    String type = event.path("type").asText("");
    switch (type.equals("item_completed") ? item.path("type").asText("") : type) {
      case "task_started", "turn_started" -> {
        close(false);
        open(true, event.path("turn_id").asText(""));
        // A review is one turn. If it was killed, it never says that it ended.
        state.inReview &= state.reviewTurns++ == 0;
      }
      case "task_complete", "turn_complete" -> {
        if (turn != null && !turn.isAnswered()) {
          reply(event.path("last_agent_message").asText(""), event);
        }
        close(event.hasNonNull("error"));
      }
      case "turn_aborted" -> {
        close(true);
        state.inReview = false;
      }
      case "user_message" -> message(event.path("message").asText(""), event, ordinal);
      case "UserMessage" -> message(HumanText.of(item.path("content")), event, ordinal);
      case "agent_message" -> reply(event.path("message").asText(""), event);
      case "AgentMessage" -> reply(HumanText.of(item.path("content")), item);
      case "Plan" -> reply(item.path("text").asText(""), item);
      case "entered_review_mode", "EnteredReviewMode" -> {
        close(false);
        state.inReview = true;
        state.reviewTurns = 0;
      }
      case "exited_review_mode", "ExitedReviewMode" -> {
        close(false);
        state.inReview = false;
      }
      case "thread_rolled_back" -> {
        close(false);
        events.accept(
            new Event.Withdrawn(
                header().thread(), state.popTurns(event.path("num_turns").asInt())));
      }
      default -> {}
    }
  }

  /** The oldest logs hold bare model items with no times. A millisecond each keeps their order. */
  private void bareMessage(JsonNode message) {
    String role = message.path("role").asText("");
    if (role.equals("assistant")) {
      reply(HumanText.of(message.path("content")), message);
    } else if (role.equals("user")) {
      ArrayNode typed = JsonNodeFactory.instance.arrayNode();
      for (JsonNode part : message.path("content")) {
        String text = part.path("text").asText("");
        if (HumanText.isInjected(text)) {
          close(false);
          state.folder = HumanText.folderIn(text).orElse(state.folder);
        } else {
          typed.add(part);
        }
      }
      if (!typed.isEmpty()) {
        now = Instant.ofEpochMilli(Math.max(header().started(), state.lastMessageTime + 1));
        message(HumanText.of(typed), message, -1);
      }
    }
  }

  private void open(boolean marked, String turnId) {
    this.turn = new OpenTurn();
    this.marked = marked;
    this.turnId = turnId;
    startOffset = offset;
    startsAmongCopies = copies.isOpen();
    startState = state.copy();
  }

  private void close(boolean aborted) {
    if (turn != null) {
      turn.turns(aborted, false).forEach(done -> events.accept(new Event.Said(done)));
    }
    if (!messageIds.isEmpty()) {
      state.pushTurn(messageIds);
    }
    messageIds.clear();
    turn = null;
  }

  private void message(String logged, JsonNode event, long ordinal) {
    if (turn == null || !marked) {
      close(false);
      // An item names its turn, even if the turn's start marker was damaged.
      open(event.hasNonNull("turn_id"), event.path("turn_id").asText(""));
    }
    state.understood = true;
    if (state.inReview) {
      return;
    }
    List<Turn.Answer> answers = HumanText.answersIn(logged);
    String text =
        answers.isEmpty()
            ? HumanText.withoutIdeContext(logged)
            : answers.stream().map(Turn.Answer::answer).collect(Collectors.joining("\n"));
    boolean lastingId = UUID_SHAPE.matcher(turnId).matches();
    Lineage.Spoken spoken = identify(text, lastingId);
    Optional<Lineage.Spoken> original = copies.original(spoken, lastingId);
    listener.accept(original.orElse(spoken));
    messageIds.add(original.orElse(spoken).id());
    if (original.isEmpty() && !HumanText.isGenerated(logged)) {
      String echo =
          lastingId
              ? ""
              : Ids.of(
                  12, state.parentMissing ? header().parent() : header().thread(), state.chain);
      requireNonNull(turn)
          .add(
              new OpenTurn.Message(
                  spoken.id(), lastingId ? firstSaid() : now, text, () -> origin(ordinal, echo)));
      answers(answers);
    }
  }

  /** Turn ids that are not UUIDs repeat across logs, and migration invents them. */
  private Lineage.Spoken identify(String text, boolean lastingId) {
    long time = now.toEpochMilli();
    String textHash = Ids.of(12, text);
    state.sameTimeCount = time == state.lastMessageTime ? state.sameTimeCount + 1 : 0;
    state.lastMessageTime = time;
    state.chain = Ids.of(12, state.chain, textHash);
    String id =
        lastingId
            ? Ids.of(12, turnId, messageIds.size())
            : Ids.of(12, header().thread(), time, state.sameTimeCount, textHash);
    return new Lineage.Spoken(id, textHash, time);
  }

  /** A copy has the fork's time, but a version 7 UUID still tells when its turn began. */
  private Instant firstSaid() {
    if (header().parent().isEmpty() || turnId.charAt(14) != '7') {
      return now;
    }
    long began = UUID.fromString(turnId).getMostSignificantBits() >>> 16;
    return began < header().started() && state.parentMissing ? Instant.ofEpochMilli(began) : now;
  }

  private Origin origin(long ordinal, String echo) {
    Header header = header();
    return new Origin(
        "codex",
        header.thread(),
        header.parent(),
        logKey(),
        ordinal,
        state.folder,
        header.commit(),
        header.scripted(),
        echo,
        state.parentMissing);
  }

  private void answers(List<Turn.Answer> answers) {
    if (turn != null) {
      turn.addAnswers(answers);
    }
  }

  private void reply(String text, JsonNode message) {
    String phase = message.path("phase").asText("");
    boolean aside =
        phase.equals("commentary") || message.path("delivery").asText("").equals("async");
    if (turn != null && !aside && !text.equals(IMPORT_NOTICE)) {
      turn.reply(text, phase.equals("final_answer"));
    }
  }

  @Override
  public Waiting waiting() {
    if (turn == null || turn.isEmpty()) {
      return Waiting.NOTHING;
    }
    return !marked && turn.isAnswered() ? Waiting.NEXT_TURN : Waiting.END;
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
    return state.understood;
  }

  @Override
  public Checkpoint checkpoint(long readUpTo) {
    if (copies.isOpen() || (turn != null && startsAmongCopies)) {
      return new Checkpoint(0, "");
    }
    return turn == null
        ? new Checkpoint(readUpTo, Json.write(state))
        : new Checkpoint(startOffset, Json.write(startState));
  }
}
