package dev.jevmem.agent;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.compose.RowText;
import dev.jevmem.history.History;
import dev.jevmem.history.Reversal;
import dev.jevmem.history.Said;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.recall.Block;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.Optional;

/** Exchanges as JSON, for the command line and for MCP. */
public final class HistoryShapes {
  private HistoryShapes() {}

  /** All about an exchange but its own words. Of its neighbours, this many characters each. */
  public static ObjectNode frame(History history, Said said, int neighbourChars)
      throws IOException {
    Turn turn = said.turn();
    ObjectNode json =
        Json.object()
            .put("turn", turn.id())
            .put("ts", Times.format(turn.ts()))
            .put("tool", turn.origin().tool())
            .put("conversation", turn.origin().thread())
            .put("status", said.status().label());
    for (Reversal reversal : history.reversals(said)) {
      ObjectNode entry =
          json.withArrayProperty("reversed")
              .addObject()
              .put("row", Block.id(reversal.row()))
              .put("state", reversal.row().retired() ? "retired" : "superseded");
      Optional.ofNullable(reversal.by())
          .ifPresent(by -> entry.set("by", row(by).put("turn", reversal.turn())));
      Optional.ofNullable(reversal.now()).ifPresent(now -> entry.set("now", row(now)));
    }
    history.before(said).ifPresent(before -> json.set("before", neighbour(before, neighbourChars)));
    history.after(said).ifPresent(after -> json.set("after", neighbour(after, neighbourChars)));
    return json;
  }

  private static ObjectNode row(Row row) {
    return Json.object()
        .put("id", Block.id(row))
        .put("ts", Times.format(row.ts()))
        .put("text", RowText.limit(Block.text(row)));
  }

  private static ObjectNode neighbour(Said said, int chars) {
    return Json.object()
        .put("turn", said.turn().id())
        .put("user", preview(said.message(), chars))
        .put("assistant", preview(said.reply(), chars));
  }

  private static String preview(String text, int most) {
    return RowFormat.oneLine(Texts.head(text, most)) + (text.length() > most ? "…" : "");
  }
}
