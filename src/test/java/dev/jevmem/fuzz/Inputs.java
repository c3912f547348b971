package dev.jevmem.fuzz;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.Tuple;

/** Generators of what comes close to being valid. */
public final class Inputs {
  private static final List<String> ODD_JSON =
      List.of(
          "null",
          "true",
          "0",
          "-1",
          "0.5",
          "1e999",
          "2147483648",
          "99999999999999999999",
          "\"\"",
          "\" \"",
          "[]",
          "{}",
          "[null]",
          "[[]]",
          "[{}]",
          "[\"\\u0000\"]",
          "\"\\u0000\"",
          "\"\\ud83d\"",
          "\"..\"",
          "\"/\"",
          "\"text\"",
          "\"+999999999-12-31T23:59:59Z\"",
          "\"-999999999-01-01T00:00:00Z\"",
          "\"0000-01-01T00:00:00Z\"",
          "\"9999-12-31T23:59:59Z\"",
          "\"" + "x".repeat(5000) + "\"");

  private Inputs() {}

  /** Text of these pieces, with any characters in between. */
  public static Arbitrary<String> textOf(String... pieces) {
    return Arbitraries.frequencyOf(
            Tuple.of(12, Arbitraries.of(pieces)),
            Tuple.of(
                3,
                Arbitraries.of(
                    " ", "\n", "\r\n", "\u00a0", "\u0000", "\u200b", "\u0301", "\u0085", "\u2028",
                    "İ", "ß", "用", "😀", "\ud83d")),
            Tuple.of(1, Arbitraries.strings().ofMaxLength(6)))
        .list()
        .ofMaxSize(40)
        .map(parts -> String.join("", parts));
  }

  /** One change to a JSON value: the part at a place is removed, or becomes something odd. */
  public record Change(int place, String becomes) {

    public void applyTo(JsonNode json) {
      List<Consumer<JsonNode>> places = new ArrayList<>();
      collect(json, places);
      if (!places.isEmpty()) {
        places
            .get(place % places.size())
            .accept(becomes.isEmpty() ? null : Json.read(becomes, JsonNode.class));
      }
    }

    private static void collect(JsonNode json, List<Consumer<JsonNode>> places) {
      if (json instanceof ObjectNode object) {
        object
            .fieldNames()
            .forEachRemaining(
                name ->
                    places.add(
                        value -> {
                          if (value == null) {
                            object.remove(name);
                          } else {
                            object.set(name, value);
                          }
                        }));
      } else if (json instanceof ArrayNode array && !array.isEmpty()) {
        places.add(value -> array.set(0, value));
      }
      json.forEach(child -> collect(child, places));
    }
  }

  public static Arbitrary<List<Change>> changes(int most) {
    return Combinators.combine(
            Arbitraries.integers()
                .between(0, 99_999)
                .withDistribution(RandomDistribution.uniform()),
            Arbitraries.of(Stream.concat(Stream.of("", "", ""), ODD_JSON.stream()).toList()))
        .as(Change::new)
        .list()
        .ofMinSize(1)
        .ofMaxSize(most);
  }

  public static JsonNode changed(String json, List<Change> changes) {
    JsonNode tree = Json.read(json, JsonNode.class);
    changes.forEach(change -> change.applyTo(tree));
    return tree;
  }
}
