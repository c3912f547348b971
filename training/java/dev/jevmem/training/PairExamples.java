package dev.jevmem.training;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.decide.Exchange;
import dev.jevmem.encoder.Input;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the pair corpus into examples for the relation head and the embedding. */
final class PairExamples {
  private static final List<String> RELATIONS =
      List.of("unrelated", "replaces", "restates", "adds", "finishes");
  private static final Pattern NUMBER = Pattern.compile("(?<![\\w.#-])[1-9]\\d{0,3}(?![\\w.,])");
  // Most pairs that the product meets are unrelated. Each epoch draws a different few of these.
  private static final int STRANGERS = 4;

  private final String author;
  private final JsonNode project;
  private final Random random;
  private final List<ObjectNode> out = new ArrayList<>();

  private PairExamples(String author, JsonNode project) {
    this.author = author;
    this.project = project;
    this.random = new Random(project.path("project").asText().hashCode());
  }

  static List<ObjectNode> of(String author, JsonNode project) {
    PairExamples examples = new PairExamples(author, project);
    for (int row = 0; row < project.get("rows").size(); row++) {
      for (JsonNode message : project.get("rows").get(row).get("messages")) {
        examples.addWritten(row, message);
      }
    }
    examples.addEmbeddings();
    return examples.out;
  }

  /** A statement and a row from different projects, labelled as if from one. */
  static List<ObjectNode> crossed(JsonNode pair) {
    PairExamples examples = new PairExamples("crossed", pair);
    String relation = pair.get("relation").asText();
    boolean unrelated = relation.equals("unrelated");
    examples.add(
        pair.get("statement").asText(), pair.get("row").asText(), relation, unrelated ? 0.5 : 1);
    if (relation.equals("replaces") || relation.equals("restates")) {
      examples.add(pair.get("row").asText(), pair.get("statement").asText(), relation, 0.5);
    }
    return examples.out;
  }

  /** Each message is a turn too. It borrows a bland reply, so that having none means nothing. */
  static List<Example> turns(String author, JsonNode project) {
    List<String> replies =
        List.of(
            "",
            "",
            "Done.",
            "Understood.",
            "OK.",
            "Noted.",
            "Got it.",
            "Will do.",
            "Updated.",
            "Okay, on it.",
            "Makes sense.");
    List<Example> turns = new ArrayList<>();
    for (JsonNode row : project.get("rows")) {
      for (JsonNode message : row.get("messages")) {
        String user = message.get("user").asText();
        Exchange exchange =
            new Exchange(user, replies.get(Math.floorMod(user.hashCode(), replies.size())), "");
        List<Example.Span> spans = Example.spans(exchange, message.path("facts"));
        turns.add(
            new Example(
                author,
                false,
                exchange,
                spans.isEmpty() ? 0 : 1,
                false,
                spans,
                spans.isEmpty() ? 0.5 : 0.2));
      }
    }
    return turns;
  }

  private String text(int row) {
    return project.get("rows").get(row).get("text").asText();
  }

  private void addWritten(int row, JsonNode message) {
    String user = message.get("user").asText();
    String relation = message.get("relation").asText();
    add(user, text(row), relation, 1).put("written", true);
    int rows = project.get("rows").size();
    IntStream.range(0, rows)
        .filter(other -> other != row)
        .boxed()
        .collect(
            Collectors.toMap(other -> random.nextLong(), other -> other, (a, b) -> a, TreeMap::new))
        .values()
        .stream()
        .limit(STRANGERS)
        .forEach(other -> add(user, text(other), "unrelated", 0.15));
    // Stored rows are people's own words, and people go back on a change. So messages serve as rows
    // too.
    String span = message.path("facts").path(0).path("span").asText();
    if (span.length() < 25 || relation.equals("finishes")) {
      return;
    }
    add(
        text(row),
        span,
        relation.equals("adds") ? "unrelated" : relation,
        relation.equals("adds") ? 0.15 : 0.3);
    add(user, span, "restates", 0.04);
    if (relation.equals("restates")) {
      for (JsonNode other : project.get("rows").get(row).get("messages")) {
        if (other != message) {
          add(other.get("user").asText(), span, other.get("relation").asText(), 0.3);
        }
      }
      addOtherNumber(user, text(row));
    }
  }

  /** A restatement with another number is a replacement. */
  private void addOtherNumber(String restatement, String row) {
    Set<String> numbers =
        NUMBER.matcher(row).results().map(MatchResult::group).collect(Collectors.toSet());
    NUMBER
        .matcher(restatement)
        .results()
        .filter(number -> numbers.contains(number.group()))
        .findFirst()
        .ifPresent(
            number -> {
              int was = Integer.parseInt(number.group());
              for (int now : List.of(was + 1 + random.nextInt(3), was * (2 + random.nextInt(4)))) {
                add(
                    restatement.substring(0, number.start())
                        + now
                        + restatement.substring(number.end()),
                    row,
                    "replaces",
                    0.5);
              }
            });
  }

  private ObjectNode add(String statement, String row, String relation, double weight) {
    ObjectNode example =
        example("pair", weight).put("relation", RELATIONS.indexOf(relation)).put("written", false);
    out.add(example.putPOJO("input", Input.pair(statement, row)));
    return example;
  }

  private void addEmbeddings() {
    ObjectNode example = example("embedding", project.get("idle").isEmpty() ? 1 : 4);
    ArrayNode rows = example.putArray("rows");
    for (JsonNode row : project.get("rows")) {
      ObjectNode entry = rows.addObject().putPOJO("input", Input.row(row.get("text").asText()));
      entry.putPOJO(
          "asks", row.get("asks").valueStream().map(ask -> Input.prompt(ask.asText())).toList());
      entry.putPOJO(
          "statements",
          row.get("messages")
              .valueStream()
              .filter(m -> !m.get("relation").asText().equals("unrelated"))
              .map(m -> Input.row(m.get("user").asText()))
              .toList());
    }
    out.add(
        example.putPOJO(
            "idle",
            project.get("idle").valueStream().map(ask -> Input.prompt(ask.asText())).toList()));
  }

  private ObjectNode example(String task, double weight) {
    return Json.object()
        .put("task", task)
        .put("heldOut", Prepare.isHeldOut(author))
        .put("weight", weight);
  }
}
