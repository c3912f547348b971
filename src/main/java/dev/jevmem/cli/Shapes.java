package dev.jevmem.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.memory.Row;
import dev.jevmem.recall.Block;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Turn;

/** Rows and turns as they are printed. Scripts depend on the JSON. */
final class Shapes {
  private Shapes() {}

  static ObjectNode json(Row row) {
    return Json.object()
        .put("id", row.id())
        .put("kind", row.kind())
        .put("text", Scrubber.scrub(row.text()))
        .put("ts", Times.format(row.ts()))
        .put("conf", row.confidence())
        .put("by", row.successor().orElse(null))
        .put("stale", row.stale());
  }

  static ObjectNode json(Turn turn, Turn.Status status, Outcome outcome) {
    ObjectNode json =
        Json.object()
            .put("turn", turn.id())
            .put("ts", Times.format(turn.ts()))
            .put("user", turn.user())
            .put("assistant", turn.assistant())
            .put("status", status.label());
    json.setAll(json(outcome));
    json.put("tool", turn.origin().tool());
    return turn.answers().isEmpty() ? json : json.putPOJO("answers", turn.answers());
  }

  static ObjectNode json(Outcome outcome) {
    ObjectNode json = Json.object();
    ArrayNode rows = json.putArray("rows");
    for (Outcome.Saved saved : outcome.saved()) {
      rows.addObject()
          .put("id", saved.row().id())
          .put("kind", saved.row().originalKind())
          .put("text", saved.row().text())
          .putPOJO("supersedes", saved.supersedes());
    }
    return json.put("reason", outcome.reason())
        .put("decider", outcome.decider())
        .putPOJO("retires", outcome.finished());
  }

  static String text(Row row) {
    return "["
        + row.kind()
        + "] "
        + (row.stale() ? "[stale?] " : "")
        + Block.text(row)
        + row.successor().map(id -> " → " + id).orElse("");
  }
}
