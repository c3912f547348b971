package dev.jevmem.agent;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Excerpt;
import dev.jevmem.drawer.Range;
import dev.jevmem.drawer.Tokens;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.util.List;

/** What the MCP tool for set-aside output does. */
record ContextTools(Project project) {
  private static final int DEFAULT_BUDGET = 2000;

  ObjectNode recall(JsonNode arguments) throws IOException {
    String query = arguments.path("query").asText("").strip();
    String id = arguments.path("id").asText("").strip();
    String lines = arguments.path("lines").asText("").strip();
    int most = Tokens.characters(arguments.path("budget").asInt(DEFAULT_BUDGET));
    if (id.isEmpty() && query.isEmpty()) {
      throw new Failure("give a query, or the id from a label");
    }
    try (Drawer drawer = Drawer.openIfThere(project, Config.load(project))) {
      if (id.isEmpty() || (!query.isEmpty() && lines.isEmpty())) {
        List<Excerpt> found = drawer.search(query, id.isEmpty() ? null : id, most);
        return found.isEmpty()
            ? result(found).put("note", "nothing set aside matches")
            : result(found);
      }
      Range range = lines.isEmpty() ? Range.ALL : Range.parse(lines);
      Drawer.Page page = drawer.show(id, range, arguments.path("offset").asInt(0), most);
      ObjectNode result = result(List.of(page.excerpt()));
      return page.isCut() ? result.set("next", next(page.excerpt(), range)) : result;
    }
  }

  private static ObjectNode result(List<Excerpt> excerpts) {
    return Json.object().set("chunks", Json.MAPPER.valueToTree(excerpts));
  }

  /** The arguments that read on from where the budget ran out. */
  private static ObjectNode next(Excerpt excerpt, Range range) {
    boolean inLine = !excerpt.text().endsWith("\n");
    Range rest = new Range(excerpt.to() + (inLine ? 0 : 1), Math.min(range.to(), excerpt.total()));
    return Json.object()
        .put("id", excerpt.id())
        .put("lines", rest.toString())
        .put("offset", inLine ? excerpt.offset() + excerpt.text().length() : 0);
  }
}
