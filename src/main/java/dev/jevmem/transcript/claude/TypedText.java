package dev.jevmem.transcript.claude;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Separates what the person typed from what Claude Code wrote in their name. */
public final class TypedText {
  private static final Pattern GENERATED =
      Pattern.compile(
          "\\s*<(?:command-(?:name|message)>|local-command-|task-notification>|bash-(?:input|stdout|stderr)>|teammate-message|user-prompt-submit-hook>)|\\[Request interrupted");
  private static final Pattern CONTEXT =
      Pattern.compile(
          "\\G\\s*+<(system-reminder|ide_opened_file|ide_selection)>.*?</\\1>\\s*+",
          Pattern.DOTALL);

  private TypedText() {}

  /** The text blocks of a message's content, which may be a plain string. */
  static List<String> blocks(JsonNode content) {
    return content.isTextual()
        ? List.of(content.asText())
        : content
            .valueStream()
            .filter(block -> block.path("type").asText("").equals("text"))
            .map(block -> block.path("text").asText(""))
            .toList();
  }

  static String of(JsonNode content) {
    return blocks(content).stream()
        .map(TypedText::of)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining("\n"));
  }

  /** Empty if the person typed none of it. */
  public static String of(String block) {
    String text = CONTEXT.matcher(block).replaceAll("");
    return text.isBlank() || GENERATED.matcher(text).lookingAt() ? "" : text;
  }

  static boolean isInterruption(JsonNode content) {
    return blocks(content).stream().anyMatch(text -> text.startsWith("[Request interrupted"));
  }
}
