package dev.jevmem.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.drawer.Tokens;
import dev.jevmem.history.Found;
import dev.jevmem.history.History;
import dev.jevmem.history.Said;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** What the MCP tools for the history do. Each answer is one page, within a budget of tokens. */
record HistoryTools(Project project, Searches searches) {
  private static final int BUDGET = 2000;
  private static final int LIMIT = 5;
  private static final int EXCERPT_CHARS = 320;
  private static final int NEIGHBOUR_CHARS = 80;
  // What a page holds besides its results.
  private static final int FRAME_CHARS = 160;

  ObjectNode search(JsonNode arguments) throws IOException {
    Instant since =
        Times.since(
                arguments.path("since").asText("").isBlank()
                    ? null
                    : arguments.path("since").asText())
            .orElseThrow(() -> new Failure("since must be a date such as 2026-09-01"));
    int offset = arguments.path("offset").asInt();
    int limit = arguments.path("limit").asInt(LIMIT);
    History history = searches.history();
    List<Found> found =
        history.search(
            arguments.path("query").asText(),
            since,
            offset + limit + 1,
            new QuietProgress(project)::warn);
    ObjectNode page = Json.object();
    ArrayNode results = page.putArray("results");
    int left = budget(arguments) - FRAME_CHARS;
    for (Found each : found.stream().skip(offset).limit(limit).toList()) {
      ObjectNode result =
          HistoryShapes.frame(history, each.said(), NEIGHBOUR_CHARS).put("score", each.score());
      // The first always fits, so that paging moves on.
      int room =
          results.isEmpty()
              ? Math.max(40, Math.min(EXCERPT_CHARS, (left - size(result)) / 3))
              : EXCERPT_CHARS;
      result
          .put("user", each.excerpt(each.said().message(), room, "«", "»"))
          .put("assistant", each.excerpt(each.said().reply(), room, "«", "»"));
      left -= size(result) + 1;
      if (left < 0 && !results.isEmpty()) {
        break;
      }
      results.add(result);
    }
    if (offset + results.size() < found.size()) {
      page.put("nextOffset", offset + results.size());
    }
    int unembedded = history.index().unembedded();
    if (unembedded > 0) {
      page.put("note", unembedded + " turns are not embedded yet, and match by their words alone");
    } else if (results.isEmpty()) {
      page.put("note", "no exchange matches");
    }
    return page;
  }

  /** The offset counts the characters of the message and then those of the reply. */
  ObjectNode read(JsonNode arguments) throws IOException {
    History history = searches.history();
    Said said = history.find(arguments.path("turn").asText());
    String message = said.message();
    String both = message + said.reply();
    if (arguments.path("offset").asInt() > both.length()) {
      throw new Failure(
          "the exchange has " + both.length() + " characters; pass the last page's nextOffset");
    }
    int offset = Texts.head(both, arguments.path("offset").asInt()).length();
    int budget = budget(arguments);
    ObjectNode page = HistoryShapes.frame(history, said, offset == 0 ? budget / 40 : 0);
    // Escapes make text longer in JSON, by a share that shows only once it is there.
    int room = Math.max(FRAME_CHARS, budget - size(page) - FRAME_CHARS / 2);
    int end = Texts.head(both, offset + room).length();
    while (Json.write(both.substring(offset, end)).length() > room + 2) {
      end = Texts.head(both, offset + (end - offset) * 9 / 10).length();
    }
    int split = Math.max(offset, Math.min(end, message.length()));
    page.put("user", both.substring(offset, split)).put("assistant", both.substring(split, end));
    return end < both.length() ? page.put("nextOffset", end) : page;
  }

  private static int budget(JsonNode arguments) {
    return Tokens.characters(arguments.path("budget").asInt(BUDGET));
  }

  private static int size(JsonNode json) {
    return Json.write(json).length();
  }
}
