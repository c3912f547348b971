package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.context.Switch;
import java.io.IOException;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the switches in a config's text on or off. Its comments and layout stay as they are. */
final class ContextSwitches {
  private static final String GROUP = "context";
  private static final String ALL_ON =
      "\"context\": {\"sieve\": true, \"dedupe\": true, \"compact\": true}";

  private ContextSwitches() {}

  /** The text is the bytes of a valid config, as Latin-1. */
  static String on(String text) {
    if (find(text) < 0) {
      return on(text + "\n{\n}\n");
    } else if (find(text, GROUP) < 0) {
      return insert(text, find(text), (text.contains("\r\n") ? "\r\n  " : "\n  ") + ALL_ON);
    }
    int group = find(text, GROUP);
    String edited = text.startsWith("null", group) ? replace(text, group, "{}") : text;
    for (Switch each : Switch.values()) {
      int value = find(edited, GROUP, each.key());
      edited =
          value < 0
              ? insert(edited, group, "\"" + each.key() + "\": true")
              : replace(edited, value, "true");
    }
    return edited;
  }

  /** Takes back the line that {@link #on} added, or else turns each switch off. */
  static String off(String text) {
    String edited = text.replaceFirst("\\r?\\n  " + Pattern.quote(ALL_ON) + "(?:,|(?=\\s*}))", "");
    for (Switch each : Switch.values()) {
      int value = find(edited, GROUP, each.key());
      edited = value < 0 ? edited : replace(edited, value, "false");
    }
    return edited;
  }

  /**
   * Shell that ends a hook unless one of these switches may be on. So the hook can always be there,
   * ready for the config or a variable, and Java does not start for it while they are off.
   */
  static String guard(String quotedConfig, Switch... switches) {
    return "[ -n \"%s\" ] || grep -Eqis '\"(%s)\"[[:space:]]*:[[:space:]]*(true|$)' %s || exec cat >/dev/null; "
        .formatted(
            Stream.of(switches).map(each -> "$" + each.variable()).collect(Collectors.joining()),
            Stream.of(switches).map(Switch::key).collect(Collectors.joining("|")),
            quotedConfig);
  }

  /** Adds a first member to the object that starts at {@code object}. */
  private static String insert(String text, int object, String member) {
    boolean empty;
    try (JsonParser rest = Json.MAPPER.createParser(text.substring(object).getBytes(ISO_8859_1))) {
      empty = Json.MAPPER.<JsonNode>readTree(rest).isEmpty();
    } catch (IOException e) {
      throw new Failure("is not valid JSON", e);
    }
    return text.substring(0, object + 1) + member + (empty ? "" : ",") + text.substring(object + 1);
  }

  private static String replace(String text, int at, String value) {
    return text.substring(0, at) + text.substring(at).replaceFirst("^(?:true|false|null)", value);
  }

  /** Where the value at a path of keys starts, or -1. */
  private static int find(String text, String... keys) {
    String wanted = Stream.of(keys).map(key -> "/" + key).collect(Collectors.joining());
    int found = -1;
    try (JsonParser parser = Json.MAPPER.createParser(text.getBytes(ISO_8859_1))) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        String path = parser.getParsingContext().pathAsPointer().toString();
        if ((token.isScalarValue() || token.isStructStart())
            && path.replace(" ", "").equalsIgnoreCase(wanted)) {
          found = (int) parser.currentTokenLocation().getByteOffset();
        }
      }
    } catch (IOException e) {
      throw new Failure("is not valid JSON", e);
    }
    return found;
  }
}
