package dev.jevmem.agent;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HistoryToolsTest extends ProjectTest {
  private static final int BUDGET = 500;

  private List<JsonNode> pages(String tool, ObjectNode arguments) throws IOException {
    List<JsonNode> pages = new ArrayList<>();
    try (Searches searches = new Searches(Project.at(root))) {
      HistoryTools tools = new HistoryTools(Project.at(root), searches);
      arguments.put("budget", BUDGET);
      JsonNode page;
      do {
        page = tool.equals("read") ? tools.read(arguments) : tools.search(arguments);
        assertTrue(Json.write(page).length() <= 4 * BUDGET, page.toString());
        pages.add(page);
        arguments.set("offset", page.get("nextOffset"));
      } while (page.has("nextOffset"));
    }
    return pages;
  }

  @Test
  void thePagesOfASearchHoldEachMatchOnce() throws IOException {
    Log log = thread("a");
    IntStream.range(0, 45)
        .forEach(
            i ->
                log.turn(
                    UUID.randomUUID(),
                    "is walrus " + i + " there?",
                    "\"yes\" ".repeat(9 * i) + (i % 7 == 0 ? "walrus" : "")));
    log.appendTo(log("a"));
    Set<String> turns = Set.copyOf(observe().field("turn"));
    List<String> found =
        pages("search", Json.object().put("query", "walrus")).stream()
            .flatMap(page -> page.get("results").valueStream())
            .map(hit -> hit.get("turn").asText())
            .toList();
    assertEquals(turns, Set.copyOf(found));
    assertEquals(turns.size(), found.size());
  }

  @Test
  void thePagesOfAnExchangeAddUpToIt() throws IOException {
    String message = "what is \"this\"?\n😀".repeat(300);
    String reply = "a \\ and a 😀\t".repeat(400) + "end";
    thread("a").turn("hello").turn(UUID.randomUUID(), message, reply).appendTo(log("a"));
    List<JsonNode> pages = pages("read", Json.object().put("turn", observe().field("turn").get(1)));
    assertEquals(
        message,
        pages.stream().map(page -> page.get("user").asText()).collect(Collectors.joining()));
    assertEquals(
        reply,
        pages.stream().map(page -> page.get("assistant").asText()).collect(Collectors.joining()));
    assertEquals("hello", pages.get(0).at("/before/user").asText());
  }
}
