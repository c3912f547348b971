package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Original;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.support.Outputs;
import dev.jevmem.support.ProjectTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ContextToolsTest extends ProjectTest {

  @Test
  void followingNextReadsAnyOutputWholeWithinTheBudget() throws Exception {
    Project project = new Project(root);
    String text =
        Outputs.passing(0, 50) + "a" + "🙂".repeat(900) + "\r\n" + Outputs.passing(50, 70) + "end";
    try (Drawer drawer = Drawer.open(project, Config.defaults())) {
      drawer.save(List.of(new Drawer.Entry("abc", "run", "make", Original.of(text), 0)));
    }
    ContextTools tools = new ContextTools(project);
    StringBuilder read = new StringBuilder();
    for (JsonNode next = Json.object().put("id", "abc"); next instanceof ObjectNode arguments; ) {
      ObjectNode result = tools.recall(arguments.put("budget", 100));
      String piece = result.at("/chunks/0/text").asText();
      assertTrue(piece.length() <= 400 && UTF_8.newEncoder().canEncode(piece), piece);
      read.append(piece);
      next = result.path("next");
    }
    assertEquals(text, read.toString());
    assertThrows(Failure.class, () -> tools.recall(Json.object()));
  }
}
