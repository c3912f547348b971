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

/** Turns one project of the pair corpus into examples for the relation head and the embedding. */
final class PairExamples {
  private static final List<String> RELATIONS =
      List.of("unrelated", "replaces", "restates", "adds", "finishes");

  private final String author;
  private final JsonNode project;
  private final Random random;
  private final List<ObjectNode> out = new ArrayList<>();

  private PairExamples(String author, JsonNode project) {
    this.author = author;
    this.project = project;
    this.random = new Random(project.get("project").asText().hashCode());
  }

  static List<ObjectNode> of(String author, JsonNode project) {
    PairExamples examples = new PairExamples(author, project);
    for (int row = 0; row < project.get("rows").size(); row++) {
      for (JsonNode message : project.get("rows").get(row).get("messages")) {
        examples.addPairs(row, message);
      }
    }
    examples.addEmbeddings();
    return examples.out;
  }

  /** Each message is a turn too. It borrows a bland reply, so that having none means nothing. */
  static List<Example> turns(String author, JsonNode project) {
    List<String> replies =
        List.of(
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
            new Example(author, false, exchange, spans.isEmpty() ? 0 : 1, false, spans, 0.35));
      }
    }
    return turns;
  }

  private String text(int row) {
    return project.get("rows").get(row).get("text").asText();
  }

  private void addPairs(int row, JsonNode message) {
    String user = message.get("user").asText();
    String relation = message.get("relation").asText();
    add(user, text(row), relation, true);
    int rows = project.get("rows").size();
    if (rows > 1 && random.nextInt(10) < 6) {
      add(user, text((row + 1 + random.nextInt(rows - 1)) % rows), "unrelated", false);
    }
    // Stored rows are people's own words, and people go back on a change. So swap the two.
    String span = message.path("facts").path(0).path("span").asText();
    if (span.length() > 30 && !relation.equals("finishes") && random.nextInt(10) < 4) {
      add(text(row), span, relation.equals("adds") ? "unrelated" : relation, false);
    }
  }

  private void add(String statement, String row, String relation, boolean written) {
    ObjectNode example =
        example("pair").put("relation", RELATIONS.indexOf(relation)).put("written", written);
    out.add(example.putPOJO("input", Input.pair(statement, row)));
  }

  private void addEmbeddings() {
    ObjectNode example = example("embedding");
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

  private ObjectNode example(String task) {
    return Json.object()
        .put("task", task)
        .put("heldOut", Prepare.isHeldOut(author))
        .put("weight", task.equals("embedding") ? 4 : 1);
  }
}
