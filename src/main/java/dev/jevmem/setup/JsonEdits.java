package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Edits the agents' JSON settings, keeping all that is not ours. */
final class JsonEdits {
  static final String SERVER = "jevmem";
  private static final Pattern OUR_HOOK =
      Pattern.compile("jevmem(?:@[\\w.]+|/\\S*\\.[cm]?js)?['\"]? hook\\b|# jevmem$");
  private static final Pattern INDENT = Pattern.compile("\\n([ \\t]+)");
  private static final int HOOK_SECONDS = 10;
  // Strict, because comments would be lost in writing the file again.
  private static final ObjectMapper STRICT =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private JsonEdits() {}

  /** A file whose values do not change keeps its bytes. One left with nothing in it goes. */
  static UnaryOperator<String> of(Consumer<ObjectNode> edit) {
    return text -> {
      try {
        JsonNode read = STRICT.readTree(text.getBytes(ISO_8859_1));
        if (!((read.isMissingNode() ? Json.object() : read) instanceof ObjectNode before)) {
          throw new Failure("is not a JSON object");
        }
        ObjectNode after = before.deepCopy();
        edit.accept(after);
        return after.equals(before) ? text : after.isEmpty() ? "" : format(after, text);
      } catch (IOException e) {
        throw new Failure("is not valid JSON", e);
      }
    };
  }

  private static String format(ObjectNode json, String like) throws IOException {
    Matcher indent = INDENT.matcher(like);
    String ending = like.contains("\r\n") ? "\r\n" : "\n";
    DefaultIndenter lines = new DefaultIndenter(indent.find() ? indent.group(1) : "  ", ending);
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return Changes.encode(
        STRICT
                .writer(
                    new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(lines)
                        .withArrayIndenter(lines))
                .writeValueAsString(json)
            + ending);
  }

  static boolean isOurHook(JsonNode hook) {
    return OUR_HOOK.matcher(hook.path("command").asText("")).find();
  }

  /** Gives each event exactly one hook of ours, or none if there is no command. */
  static void setHooks(
      ObjectNode settings,
      List<String> events,
      @Nullable String matcher,
      @Nullable String command) {
    within(
        settings,
        "hooks",
        Json.object(),
        hooks ->
            events.forEach(
                event ->
                    within(
                        hooks,
                        event,
                        hooks.arrayNode(),
                        groups -> setHook(groups, matcher, command))));
  }

  private static void setHook(
      ArrayNode groups, @Nullable String matcher, @Nullable String command) {
    List<JsonNode> ours =
        groups
            .valueStream()
            .flatMap(group -> group.path("hooks").valueStream())
            .filter(JsonEdits::isOurHook)
            .toList();
    if (ours.size() == 1 && ours.get(0).path("command").asText().equals(command)) {
      return;
    }
    groups.removeIf(
        group ->
            group.path("hooks") instanceof ArrayNode hooks
                && !hooks.isEmpty()
                && hooks.removeIf(JsonEdits::isOurHook).isEmpty());
    if (command != null) {
      ObjectNode group = groups.addObject();
      if (matcher != null) {
        group.put("matcher", matcher);
      }
      group
          .putArray("hooks")
          .addObject()
          .put("type", "command")
          .put("command", command)
          .put("timeout", HOOK_SECONDS);
    }
  }

  /** Sets an MCP server's fields, keeping others such as its environment, or removes it. */
  static void setServer(ObjectNode settings, String name, @Nullable ObjectNode server) {
    within(
        settings,
        "mcpServers",
        Json.object(),
        servers -> {
          if (server == null) {
            servers.remove(name);
          } else {
            within(servers, name, Json.object(), entry -> entry.setAll(server));
          }
        });
  }

  static void setEnabled(ObjectNode settings, String plugin, boolean enabled) {
    within(
        settings,
        "enabledPlugins",
        Json.object(),
        plugins -> {
          if (enabled) {
            plugins.put(plugin, true);
          } else {
            plugins.remove(plugin);
          }
        });
  }

  static void setListed(ObjectNode settings, String list, boolean listed) {
    within(
        settings,
        list,
        settings.arrayNode(),
        names -> {
          if (!listed) {
            names.removeIf(name -> name.asText().equals(SERVER));
          } else if (names.valueStream().noneMatch(name -> name.asText().equals(SERVER))) {
            names.add(SERVER);
          }
        });
  }

  /**
   * Edits a member, which starts as {@code empty} if it is missing, and goes if the edit empties
   * it.
   */
  @SuppressWarnings("unchecked")
  private static <T extends JsonNode> void within(
      ObjectNode parent, String name, T empty, Consumer<T> edit) {
    JsonNode member = parent.hasNonNull(name) ? parent.get(name) : empty;
    if (member.getNodeType() != empty.getNodeType()) {
      throw new Failure(
          "has a \"" + name + "\" that is not " + (empty.isArray() ? "a list" : "an object"));
    }
    boolean wasEmpty = member.isEmpty();
    edit.accept((T) member);
    if (!member.isEmpty()) {
      parent.set(name, member);
    } else if (!wasEmpty) {
      parent.remove(name);
    }
  }
}
