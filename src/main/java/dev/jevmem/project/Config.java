package dev.jevmem.project;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The settings in {@code jevmem.config.json}, laid over the defaults in {@code defaults.json}. Keys
 * that the defaults lack are left alone: the original jevmem's files have many.
 */
public final class Config {
  private static final Map<String, List<String>> CHOICES =
      Map.of(
          "tiers.mode",
          List.of("auto", "fast", "full"),
          "writer.provider",
          List.of("auto", "openai", "anthropic", "none"),
          "thresholds.importanceMin",
          List.of("trivial", "minor", "useful", "important", "critical"));

  private final JsonNode values;

  private Config(JsonNode values) {
    this.values = values;
  }

  public static Config defaults() {
    try (InputStream in = Config.class.getResourceAsStream("defaults.json")) {
      return new Config(Json.MAPPER.readTree(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Config load(Project project) throws IOException {
    Config config = defaults();
    try {
      JsonNode given =
          Json.MAPPER
              .reader()
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(
                  AtomicFiles.readOrEmpty(project.configFile(), 1, "keep only settings in it"));
      if (!given.isMissingNode()) {
        overlay((ObjectNode) config.values, given, "");
      }
    } catch (JsonProcessingException e) {
      throw new Failure(Project.CONFIG_FILE + " " + Json.problem(e) + "; fix it and run again", e);
    }
    if (!config.memoryFile().toLowerCase(Locale.ROOT).matches("[^\\x00]*\\.(md|markdown|txt)")) {
      throw invalid("memoryFile", "the name of a .md file");
    }
    return config;
  }

  private static void overlay(ObjectNode defaults, JsonNode given, String prefix) {
    if (!given.isObject()) {
      throw invalid(
          prefix.isEmpty() ? "the whole file" : prefix.substring(0, prefix.length() - 1),
          "an object");
    }
    for (Map.Entry<String, JsonNode> known : defaults.properties()) {
      for (Map.Entry<String, JsonNode> entry : given.properties()) {
        if (!entry.getKey().strip().equalsIgnoreCase(known.getKey()) || entry.getValue().isNull()) {
          continue;
        }
        if (known.getValue() instanceof ObjectNode group) {
          overlay(group, entry.getValue(), prefix + known.getKey() + ".");
        } else {
          check(prefix + known.getKey(), known.getValue(), entry.getValue());
          known.setValue(entry.getValue());
        }
      }
    }
  }

  /** A value has its default's type, or any type if the default is null. */
  private static void check(String key, JsonNode standard, JsonNode value) {
    // One of the original's thresholds is switched off by 1.01, and a price can be anything.
    boolean probability = standard.isDouble() && standard.asDouble() <= 1 && !key.contains("usd");
    List<String> choices = CHOICES.getOrDefault(key, List.of());
    if (standard.isNumber()
        && !(value.isNumber()
            && value.asDouble() >= 0
            && (!probability || value.asDouble() <= 1))) {
      throw invalid(key, probability ? "a number from 0 to 1" : "a number, 0 or more");
    } else if (standard.isArray()
        && !(value.isArray() && value.valueStream().allMatch(JsonNode::isTextual))) {
      throw invalid(key, "a list of strings");
    } else if (!standard.isNull() && standard.getNodeType() != value.getNodeType()) {
      throw invalid(key, standard.isBoolean() ? "true or false" : "a string");
    } else if (!choices.isEmpty()
        && !choices.contains(value.asText().strip().toLowerCase(Locale.ROOT))) {
      throw invalid(key, "one of " + String.join(", ", choices));
    }
  }

  private static Failure invalid(String key, String wanted) {
    return new Failure(
        Project.CONFIG_FILE + ": " + key + " must be " + wanted + "; fix it and run again");
  }

  public boolean enabled() {
    return flag("/enabled");
  }

  public String memoryFile() {
    return values.required("memoryFile").asText();
  }

  public List<String> aliases() {
    return values.required("aliases").valueStream().map(JsonNode::asText).toList();
  }

  /** The value at a JSON pointer such as {@code /embedded/saveMin}. */
  public double number(String pointer) {
    return values.requiredAt(pointer).asDouble();
  }

  public boolean flag(String pointer) {
    return values.requiredAt(pointer).asBoolean();
  }

  public String toJson() {
    return values.toPrettyString();
  }

  /** The text at a pointer, unless it is blank. */
  public String text(String pointer, String otherwise) {
    String text = values.requiredAt(pointer).asText();
    return text.isBlank() ? otherwise : text.strip();
  }

  public JsonNode json(String pointer) {
    return values.requiredAt(pointer);
  }
}
