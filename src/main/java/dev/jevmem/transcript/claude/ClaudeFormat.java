package dev.jevmem.transcript.claude;

import dev.jevmem.base.UserFolders;
import dev.jevmem.tail.FolderSurvey;
import dev.jevmem.tail.LogFile;
import dev.jevmem.tail.RecordReader;
import dev.jevmem.tail.RecordShape;
import dev.jevmem.transcript.Event;
import dev.jevmem.transcript.LogFormat;
import dev.jevmem.transcript.LogParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Claude Code's transcripts. Their folder names are lossy, so each record's own folder decides. */
public final class ClaudeFormat implements LogFormat {
  private static final Pattern FIRST_TYPE = Pattern.compile("\"type\": ?\"([\\w-]+)\"");
  private static final Set<String> UNWANTED =
      Set.of(
          "api-request",
          "api-request-blob",
          "api-request-shape",
          "file-history-snapshot",
          "progress",
          "prompt_snapshot",
          "skill_listing");
  private static final RecordShape SHAPE =
      new RecordShape(
          "{\"parentUuid\"",
          ClaudeFormat::isUnwanted,
          Set.of(
              "type",
              "subtype",
              "uuid",
              "timestamp",
              "cwd",
              "sessionId",
              "isSidechain",
              "isMeta",
              "isCompactSummary",
              "promptSource",
              "origin",
              "kind",
              "message",
              "id",
              "model",
              "content",
              "text",
              "stop_reason",
              "attachment",
              "prompt",
              "commandMode",
              "operation",
              "reason"));

  private static final FolderSurvey SURVEY = new FolderSurvey("\"cwd\"", false);

  private final Path home;

  public ClaudeFormat(Path home) {
    this.home = home.toAbsolutePath();
  }

  public static Path defaultHome() {
    return UserFolders.fromEnvironment("CLAUDE_CONFIG_DIR")
        .orElseGet(() -> UserFolders.home().resolve(".claude"));
  }

  @Override
  public List<Path> folders() {
    return List.of(home.resolve("projects"));
  }

  @Override
  public boolean isLog(Path file) {
    String name = file.getFileName().toString();
    return name.endsWith(".jsonl") && !name.startsWith("agent-") && !name.startsWith("rollout-");
  }

  @Override
  public boolean recognises(LogFile log) {
    try (RecordReader reader = new RecordReader(log, 0, SHAPE)) {
      for (int i = 0; i < 50; i++) {
        RecordReader.Entry record = reader.next();
        if (record == null) {
          break;
        } else if (record.json().has("sessionId")
            || record.json().path("type").asText().equals("user")) {
          return true;
        }
      }
      return false;
    } catch (IOException unreadable) {
      return false;
    }
  }

  @Override
  public boolean isForeign(LogFile log, Predicate<String> folders) {
    return SURVEY.isAll(log, folders);
  }

  @Override
  public RecordShape shape() {
    return SHAPE;
  }

  @Override
  public LogParser parser(LogFile log, String state, Consumer<Event> events) {
    return new ClaudeParser(log.name(), state, events);
  }

  /** Quotes inside a string are escaped, so what a person typed cannot match. */
  private static boolean isUnwanted(String head) {
    Matcher type = FIRST_TYPE.matcher(head);
    return head.contains("\"tool_use_id\"") || (type.find() && UNWANTED.contains(type.group(1)));
  }
}
