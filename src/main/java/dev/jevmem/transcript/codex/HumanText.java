package dev.jevmem.transcript.codex;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.transcript.Turn;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Separates what the person typed from what Codex wrote in their name. */
final class HumanText {
  private static final String IDE_CONTEXT = "# Context from my IDE setup";
  private static final String REQUEST = "## My request for Codex:";
  private static final String REPLY_START = "<send_user_message_question_reply>";
  private static final String REPLY_END = "</send_user_message_question_reply>";
  private static final Pattern FOLDER =
      Pattern.compile("(?:<cwd>|Current working directory: )([^<\\n]+)");
  private static final Pattern INJECTED =
      Pattern.compile(
          "\\s*(?:# AGENTS\\.md instructions|<(environment_context|user_instructions|skill|user_shell_command|user_action|hook_prompt|codex_internal_context|image|turn_aborted|subagent_notification|recommended_plugins)\\b.*</\\1>\\s*$)",
          Pattern.DOTALL);

  private HumanText() {}

  /** The text parts of a message's content. */
  static String of(JsonNode content) {
    return content
        .valueStream()
        .filter(part -> part.hasNonNull("text"))
        .map(part -> part.get("text").asText())
        .collect(Collectors.joining("\n"));
  }

  /** The prompts behind {@code /init} and plan approval carry no flag. */
  static boolean isGenerated(String text) {
    return text.startsWith("Generate a file named AGENTS.md that serves as")
        || text.equals("Implement the plan.");
  }

  /** The oldest logs have no user events, so injected context is known only by its look. */
  static boolean isInjected(String text) {
    return INJECTED.matcher(text).lookingAt();
  }

  static Optional<String> folderIn(String injected) {
    Matcher folder = FOLDER.matcher(injected);
    return injected.stripLeading().startsWith("<environment_context>") && folder.find()
        ? Optional.of(folder.group(1).strip())
        : Optional.empty();
  }

  static String withoutIdeContext(String text) {
    int request = text.lastIndexOf(REQUEST);
    if (request >= 0) {
      return text.substring(request + REQUEST.length()).strip();
    }
    return text.startsWith(IDE_CONTEXT) ? "" : text;
  }

  /** The answers in a reply to an asynchronous question; none if the text is anything else. */
  static List<Turn.Answer> answersIn(String text) {
    int end = text.lastIndexOf(REPLY_END);
    if (!text.startsWith(REPLY_START) || end < 0) {
      return List.of();
    }
    try {
      return answersIn(Json.MAPPER.readTree(text.substring(REPLY_START.length(), end)));
    } catch (JsonProcessingException typedByHand) {
      return List.of();
    }
  }

  static List<Turn.Answer> answersIn(JsonNode questions) {
    return questions
        .valueStream()
        .map(q -> new Turn.Answer(q.path("question").asText(""), q.path("answer").asText("")))
        .filter(a -> !a.answer().isBlank())
        .toList();
  }
}
