package dev.jevmem.transcript.codex;

import dev.jevmem.base.UserFolders;
import dev.jevmem.tail.FolderSurvey;
import dev.jevmem.tail.LogFile;
import dev.jevmem.tail.RecordShape;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.LogFormat;
import dev.jevmem.transcript.LogParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Codex's rollout logs, from every generation since 0.20. */
public final class CodexFormat implements LogFormat {
  private static final Set<String> UNWANTED_RECORDS =
      Set.of(
          "response_item",
          "compacted",
          "world_state",
          "token_usage_record",
          "function_call",
          "function_call_output",
          "reasoning");
  private static final Set<String> WANTED_EVENTS =
      Set.of(
          "task_started",
          "turn_started",
          "task_complete",
          "turn_complete",
          "turn_aborted",
          "user_message",
          "agent_message",
          "thread_rolled_back",
          "entered_review_mode",
          "exited_review_mode");
  private static final Set<String> WANTED_ITEMS =
      Set.of("UserMessage", "AgentMessage", "Plan", "EnteredReviewMode", "ExitedReviewMode");
  private static final Pattern TYPE = Pattern.compile("\"type\": ?\"(\\w+)\"");

  static final RecordShape SHAPE =
      new RecordShape(
          "{\"timestamp\"",
          CodexFormat::isUnwanted,
          Set.of(
              "timestamp",
              "ordinal",
              "type",
              "payload",
              "id",
              "cwd",
              "source",
              "subagent",
              "internal",
              "git",
              "commit_hash",
              "forked_from_id",
              "history_base",
              "end_ordinal_exclusive",
              "turn_id",
              "message",
              "phase",
              "delivery",
              "item",
              "content",
              "text",
              "role",
              "error",
              "num_turns",
              "questions",
              "question",
              "answer",
              "last_agent_message"));

  private static final FolderSurvey SURVEY = new FolderSurvey("\"turn_context\"", true);

  private final Path home;
  private final Lineage lineage = new Lineage(this);

  public CodexFormat(Path home) {
    this.home = home.toAbsolutePath();
  }

  public static Path defaultHome() {
    return UserFolders.fromEnvironment("CODEX_HOME")
        .orElseGet(() -> UserFolders.home().resolve(".codex"));
  }

  @Override
  public List<Path> folders() {
    return List.of(home.resolve("sessions"), home.resolve("archived_sessions"));
  }

  @Override
  public boolean isLog(Path file) {
    String name = file.getFileName().toString();
    return name.startsWith("rollout-") && (name.endsWith(".jsonl") || name.endsWith(".jsonl.zst"));
  }

  @Override
  public boolean recognises(LogFile log) {
    return isLog(log.path());
  }

  /** A log with an underscore follows a rollback, which can take back turns said in any folder. */
  @Override
  public boolean isForeign(LogFile log, Predicate<String> folders) {
    return !log.name().contains("_") && SURVEY.isAll(log, folders);
  }

  @Override
  public RecordShape shape() {
    return SHAPE;
  }

  @Override
  public LogParser parser(LogFile log, String state, Consumer<Event> events) {
    return new CodexParser(log.name(), state, lineage, events);
  }

  /** Codex writes a record's type, then its event's, then its item's. */
  private static boolean isUnwanted(String head) {
    Matcher type = TYPE.matcher(head);
    if (!type.find()) {
      return false;
    }
    if (!type.group(1).equals("event_msg")) {
      return UNWANTED_RECORDS.contains(type.group(1));
    }
    if (!type.find() || WANTED_EVENTS.contains(type.group(1))) {
      return false;
    }
    if (!type.group(1).equals("item_completed")) {
      return isFirstField(head, type);
    }
    return type.find() && isFirstField(head, type) && !WANTED_ITEMS.contains(type.group(1));
  }

  /** A copy with its keys in another order can show a content part's type first. */
  private static boolean isFirstField(String head, Matcher type) {
    return head.charAt(type.start() - 1) == '{' && head.lastIndexOf('[', type.start()) < 0;
  }
}
