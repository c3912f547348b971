package dev.jevmem.context;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Label;
import dev.jevmem.drawer.Lines;
import dev.jevmem.drawer.Original;
import dev.jevmem.drawer.Range;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Folds a result of Claude Code's Read tool whose very lines the agent still has. */
final class RepeatedRead {
  private static final int LEAST_CHARACTERS = 600;

  private RepeatedRead() {}

  /** The response to show in place of the tool's own. */
  static Optional<JsonNode> folded(Session session, JsonNode event, ObjectNode response)
      throws IOException {
    if (!response.path("type").asText().equals("text")
        || !(response.path("file") instanceof ObjectNode file)) {
      return Optional.empty();
    }
    String text = file.path("content").asText("");
    String path = event.at("/tool_input/file_path").asText("");
    int first = file.path("startLine").asInt(1);
    if (text.length() < LEAST_CHARACTERS) {
      return Optional.empty();
    }
    String shown = numbered(text, first);
    if (!new ReadsInContext(event).holds(path, shown) || !session.mayStore()) {
      return Optional.empty();
    }
    Original original = Original.of(text);
    if (!original.isKeptWhole()) {
      return Optional.empty();
    }
    String id = Drawer.newId();
    int count = new Lines(text).count();
    String label =
        new Label(
                id,
                new Range(1, count),
                "this file's lines "
                    + new Range(first, first + count - 1)
                    + ", unchanged since your earlier Read above")
            .full();
    session.save(
        List.of(
            new Drawer.Entry(
                id, Switch.DEDUPE.key(), path, original, shown.length() - label.length())));
    file.put("content", label).put("numLines", 1);
    return Optional.of(response);
  }

  /** The lines as the model is shown them. */
  private static String numbered(String text, int first) {
    String[] lines = text.split("\n", -1);
    return IntStream.range(0, lines.length)
        .mapToObj(at -> (first + at) + "\t" + lines[at])
        .collect(Collectors.joining("\n"));
  }
}
