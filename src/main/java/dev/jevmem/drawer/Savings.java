package dev.jevmem.drawer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** What was set aside and fetched back since the drawer was made, and what it holds now. */
public record Savings(List<Part> parts, Drawer.Amount held) {

  /** {@code fetched} counts outputs, and {@code fetches} each time that one was read. */
  public record Part(String source, int outputs, long tokens, int fetched, int fetches) {
    private Part plus(Part other) {
      return new Part(
          source,
          outputs + other.outputs,
          tokens + other.tokens,
          fetched + other.fetched,
          fetches + other.fetches);
    }

    private String text() {
      return String.format(
          Locale.ROOT,
          "%d tokens set aside from %d outputs; %d fetched back, %d times in all",
          tokens,
          outputs,
          fetched,
          fetches);
    }

    private ObjectNode json() {
      return Json.object()
          .put("tokensSetAside", tokens)
          .put("outputs", outputs)
          .put("fetchedOutputs", fetched)
          .put("fetches", fetches);
    }
  }

  private Part total() {
    return parts.stream().reduce(new Part("", 0, 0, 0, 0), Part::plus);
  }

  public ObjectNode json() {
    ObjectNode json =
        total().json().put("heldOutputs", held.outputs()).put("heldBytes", held.bytes());
    ObjectNode sources = json.putObject("bySource");
    parts.forEach(part -> sources.set(part.source(), part.json()));
    return json;
  }

  public String text() {
    return "drawer: "
        + total().text()
        + parts.stream()
            .map(part -> "\n  " + part.source() + ": " + part.text())
            .collect(Collectors.joining());
  }
}
