package dev.jevmem.context;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.jevmem.base.Texts;
import dev.jevmem.transcript.Turn;
import dev.jevmem.transcript.claude.TypedText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A conversation as the mod sends it: {@code messages}, each with a {@code role}, its {@code text},
 * its {@code uses} of tools and their {@code results}. It knows which results are no longer in use.
 */
final class Dialogue {
  private static final int NEWEST_MESSAGES = 6;
  private static final int RECENT_TURNS = 3;
  private static final int RECENT_CHARACTERS = 100_000;
  static final int LEAST_CHARACTERS = 1500;
  // These carry the person's words or standing instructions, so they are dialogue.
  private static final Set<String> SPOKEN = Set.of("AskUserQuestion", "ExitPlanMode", "Skill");
  private static final List<String> SUBJECTS =
      List.of("file_path", "command", "url", "pattern", "query", "description");
  private static final Pattern FILE_NAME =
      Pattern.compile("(?<![\\w-])[\\w-]++(?:\\.[\\w-]++){1,8}+");

  private final List<JsonNode> messages;
  private final String instructions;
  private final List<Output> outputs = new ArrayList<>();
  private long characters;

  /** A tool's result. {@code subject} is its file, command or the like. */
  record Output(
      String call,
      int position,
      String tool,
      String subject,
      boolean isFile,
      String text,
      boolean failed,
      boolean mustStay) {}

  Dialogue(JsonNode request) {
    messages = request.path("messages").valueStream().toList();
    instructions = request.path("instructions").asText("");
    Map<String, JsonNode> uses = new HashMap<>();
    boolean offTheRecord = false;
    for (int position = 0; position < messages.size(); position++) {
      JsonNode message = messages.get(position);
      characters += text(message).length();
      if (isUsers(message)) {
        offTheRecord = Turn.isOffTheRecord(text(message)) || (offTheRecord && !isPrompt(message));
      }
      for (JsonNode use : message.path("uses")) {
        uses.put(use.path("id").asText(), use);
        characters += use.path("input").valueStream().mapToLong(Dialogue::length).sum();
      }
      for (JsonNode result : message.path("results")) {
        JsonNode use = uses.getOrDefault(result.path("id").asText(), MissingNode.getInstance());
        String tool = use.path("tool").asText("tool");
        characters += text(result).length();
        outputs.add(
            new Output(
                result.path("id").asText(),
                position,
                tool,
                subject(use),
                use.path("input").hasNonNull("file_path"),
                text(result),
                result.path("isError").asBoolean(),
                offTheRecord || message.path("fixed").asBoolean() || SPOKEN.contains(tool)));
      }
    }
  }

  long characters() {
    return characters;
  }

  /** The long, old results that nothing recent refers to. */
  List<Output> unused() {
    List<Output> large =
        outputs.stream().filter(output -> output.text().length() >= LEAST_CHARACTERS).toList();
    Map<Integer, String> recent = recentWords();
    References references = new References();
    recent.forEach(references::addMention);
    large.parallelStream()
        .forEach(output -> references.addResult(output.position(), output.text()));
    Set<Integer> referred = new HashSet<>(references.referred());
    referred.addAll(named(large, recent));
    return large.stream()
        .filter(output -> !output.mustStay() && !referred.contains(output.position()))
        .filter(output -> output.position() > 0 && !isNewest(output.position()))
        .toList();
  }

  private boolean isNewest(int position) {
    return position >= messages.size() - NEWEST_MESSAGES;
  }

  /** By position: the last prompts and replies, and what the newest calls work on. */
  private Map<Integer, String> recentWords() {
    Map<Integer, String> recent = new HashMap<>(Map.of(messages.size(), instructions));
    int prompts = 0;
    int left = RECENT_CHARACTERS;
    for (int position = messages.size() - 1;
        position >= 0 && prompts < RECENT_TURNS && left > 0;
        position--) {
      JsonNode message = messages.get(position);
      StringBuilder words = new StringBuilder(text(message));
      if (isNewest(position)) {
        message.path("uses").forEach(use -> words.append('\n').append(subject(use)));
      }
      if (!words.isEmpty()) {
        recent.put(position, Texts.head(words.toString(), left));
      }
      left -= words.length();
      prompts += isPrompt(message) ? 1 : 0;
    }
    return recent;
  }

  /** For each file that recent words name, the newest result before them that is about it. */
  private static Collection<Integer> named(List<Output> large, Map<Integer, String> recent) {
    Map<String, Integer> lastNamed = new HashMap<>();
    recent.forEach(
        (position, words) ->
            fileNames(words).forEach(name -> lastNamed.merge(name, position, Math::max)));
    Map<Integer, String> lower = new HashMap<>();
    recent.forEach((position, words) -> lower.put(position, words.toLowerCase(Locale.ROOT)));
    Map<String, Integer> newest = new HashMap<>();
    for (Output output : large) {
      if (output.isFile()) {
        String path = output.subject().toLowerCase(Locale.ROOT);
        if (lower.entrySet().stream()
            .anyMatch(
                words -> output.position() < words.getKey() && names(words.getValue(), path))) {
          newest.put(output.subject(), output.position());
        }
      } else {
        for (String name : fileNames(output.subject())) {
          if (output.position() < lastNamed.getOrDefault(name, -1)) {
            newest.put(name, output.position());
          }
        }
      }
    }
    return newest.values();
  }

  /** Whether the words hold the path's last segment, other than in another folder. */
  private static boolean names(String words, String path) {
    int slash = path.lastIndexOf('/');
    String name = path.substring(slash + 1);
    String folder = path.substring(path.lastIndexOf('/', slash - 1) + 1, slash + 1);
    for (int at = words.indexOf(name);
        at >= 0 && !name.isEmpty();
        at = words.indexOf(name, at + 1)) {
      boolean elsewhere =
          words.startsWith("/", at - 1)
              && isNamePart(words, at - 2)
              && !words.startsWith(folder, at - folder.length());
      if (!elsewhere && !isNamePart(words, at - 1) && !isNamePart(words, at + name.length())) {
        return true;
      }
    }
    return false;
  }

  /** Only ASCII counts, since some scripts put no space around a name. */
  private static boolean isNamePart(String words, int at) {
    char letter = at >= 0 && at < words.length() ? words.charAt(at) : ' ';
    return letter == '_' || (letter < 128 && Character.isLetterOrDigit(letter));
  }

  private static Set<String> fileNames(String text) {
    return FILE_NAME
        .matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .collect(Collectors.toSet());
  }

  private static String subject(JsonNode use) {
    return SUBJECTS.stream()
        .map(field -> use.path("input").path(field).asText(""))
        .filter(value -> !value.isEmpty())
        .findFirst()
        .orElse("");
  }

  private static boolean isUsers(JsonNode message) {
    return message.path("role").asText().equals("user");
  }

  /** Claude Code puts notices and the echoes of commands among the person's messages. */
  private static boolean isPrompt(JsonNode message) {
    return isUsers(message) && !TypedText.of(text(message)).isEmpty();
  }

  private static long length(JsonNode value) {
    return (value.isTextual() ? value.asText() : value.toString()).length();
  }

  private static String text(JsonNode node) {
    return node.path("text").asText("");
  }
}
