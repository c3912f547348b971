package dev.jevmem.agent;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.audit.Audit;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Json;
import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.capture.Capture;
import dev.jevmem.capture.Result;
import dev.jevmem.capture.Workspace;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Block;
import dev.jevmem.recall.Recall;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What the MCP tools do. Each call sees the project's config and file as they are then. */
final class MemoryTools {
  private static final int ECHOED_CHARS = 1000;

  private final Project project;
  private final Searches searches;

  MemoryTools(Project project, Searches searches) {
    this.project = project;
    this.searches = searches;
  }

  ObjectNode search(String query, int limit) throws IOException {
    ObjectNode result =
        Json.object()
            .put(
                "query",
                Texts.head(Scrubber.scrub(Texts.head(query, 4 * ECHOED_CHARS)), ECHOED_CHARS));
    ArrayNode results = result.putArray("results");
    searches
        .rows()
        .search(query, limit)
        .forEach(hit -> results.add(json(hit.row()).put("relevance", hit.rounded())));
    return results.isEmpty() ? result.put("note", "no memory matches") : result;
  }

  ObjectNode list(boolean includeSuperseded) throws IOException {
    Document document = new MemoryFile(project, Config.load(project)).read();
    Recall gate = searches.rows();
    List<Row> rows =
        Stream.concat(
                document.rows().stream()
                    .filter(row -> row.live() || (includeSuperseded && !row.retired())),
                document.notes().stream())
            .toList();
    List<ObjectNode> served = rows.stream().filter(gate::passes).map(MemoryTools::json).toList();
    ObjectNode result = Json.object().put("count", served.size()).putPOJO("memories", served);
    return served.size() < rows.size()
        ? result.put("withheld", rows.size() - served.size())
        : result;
  }

  ObjectNode audit(boolean apply) throws IOException {
    Config config = Config.load(project);
    Audit audit = Audit.of(project, config);
    if (apply) {
      audit.applyTo(new MemoryFile(project, config));
    }
    Recall gate = searches.rows();
    return Json.object()
        .put("applied", apply)
        .putPOJO(
            "rows",
            audit.rows().stream()
                .filter(checked -> gate.passes(checked.row()))
                .map(Audit::json)
                .toList())
        .putPOJO("warnings", audit.dangers());
  }

  /** The text is taken as a turn, so the decider chooses whether it is kept, and as what kind. */
  ObjectNode add(String text, String kind) throws IOException {
    if (!Config.load(project).enabled()) {
      throw new Failure("jevmem is switched off in " + Project.CONFIG_FILE);
    }
    String id = Ids.of(12, UUID.randomUUID());
    List<Result> results = new ArrayList<>();
    try (Workspace workspace = Workspace.open(project)) {
      Capture capture = workspace.capture(new QuietProgress(project)::warn);
      workspace.exclusively(
          () -> {
            workspace.memory().readForChange();
            capture.accept(
                new Turn(
                    id,
                    Times.now(),
                    text,
                    null,
                    List.of(),
                    Turn.Status.COMPLETE,
                    false,
                    Origin.direct("mcp", id)));
            capture.drain(results::add, () -> false);
          });
    }
    return added(
        results.stream()
            .filter(result -> result.turn().id().equals(id))
            .findFirst()
            .orElseThrow()
            .outcome(),
        kind);
  }

  private static ObjectNode added(Outcome outcome, String kind) {
    ObjectNode result = Json.object().putNull("added");
    if (!outcome.finished().isEmpty()) {
      result.putPOJO("retired", outcome.finished());
    }
    if (outcome.saved().isEmpty()) {
      outcome.restated().stream().findFirst().ifPresent(same -> result.put("duplicate_of", same));
      return result.put(outcome.changesRows() ? "note" : "refused", outcome.reason());
    }
    Row first = outcome.saved().get(0).row();
    result.set("added", json(first));
    if (!first.kind().equals(kind)) {
      result.putObject("kind_corrected").put("from", kind).put("to", first.kind());
    }
    if (outcome.saved().size() > 1) {
      result.putPOJO(
          "also_added", outcome.saved().stream().skip(1).map(saved -> json(saved.row())).toList());
    }
    List<String> superseded =
        outcome.saved().stream().flatMap(saved -> saved.supersedes().stream()).toList();
    return superseded.isEmpty() ? result : result.putPOJO("superseded", superseded);
  }

  private static ObjectNode json(Row row) {
    ObjectNode json =
        Json.object()
            .put("id", Block.id(row))
            .put("kind", row.kind())
            .put("text", Block.text(row))
            .put("ts", Times.format(row.ts()));
    row.successor().ifPresent(id -> json.put("supersededBy", id));
    return row.stale() ? json.put("stale", true) : json;
  }
}
