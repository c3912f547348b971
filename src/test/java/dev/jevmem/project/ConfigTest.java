package dev.jevmem.project;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest extends ProjectTest {

  private void config(String text) throws IOException {
    Files.writeString(root.resolve("jevmem.config.json"), text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"memoryFile\": ",
        "[]",
        "{} {}",
        "{\"embedded\": {\"saveMin\": 7}}",
        "{\"aliases\": \"x\"}",
        "{\"memoryFile\": \"pom.xml\"}"
      })
  void aBadConfigIsNamedAndNoTurnIsLost(String text) throws IOException {
    thread("a").turn(RULE).appendTo(log("a"));
    config(text);
    Run run = observe();
    assertEquals(1, run.code());
    assertTrue(
        run.err().contains("jevmem.config.json") && run.err().lines().count() == 1, run.err());
    config("{}");
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void aConfigAsPeopleSaveItIsRead() throws IOException {
    config(
        "\uFEFF{\r\n // ours\r\n \"MemoryFile\": \"docs/notes.md\",\r\n \"thresholds\": {\"importanceMin\": \"useful\"},\r\n}\r\n");
    jevmem("add", "todo", "Order ovens").ok();
    assertTrue(Files.readString(root.resolve("docs/notes.md")).contains("Order ovens"));
  }

  @Test
  void theThresholdsDecide() throws IOException {
    thread("a").turn(RULE).appendTo(log("a"));
    config("{\"embedded\": {\"saveMin\": 1}}");
    assertEquals(List.of(RULE), taken());
    assertLive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "../outside/x.md",
        "out/x.md",
        "broken.md",
        "link.md",
        ".git/x.md",
        "OUTSIDE/x.md"
      })
  void nothingLeadsAWriteOutside(String name) throws IOException {
    Path outside = Files.createDirectory(temp.resolve("outside"));
    Files.createSymbolicLink(root.resolve("out"), outside);
    Files.createSymbolicLink(root.resolve("broken.md"), outside.resolve("x.md"));
    Files.createSymbolicLink(
        root.resolve("link.md"), Files.createFile(outside.resolve("there.md")));
    config(Json.write(Map.of("memoryFile", name.replace("OUTSIDE", outside.toString()))));
    assertEquals(1, jevmem("add", "todo", "Order ovens").code());
    assertArrayEquals(new String[] {"there.md"}, outside.toFile().list());
    assertEquals(0, Files.size(outside.resolve("there.md")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {".jevmem", ".jevmem/state.db", ".jevmem/state.db-wal", ".jevmem/.gitignore"})
  void aLinkInTheStateFolderIsRefused(String name) throws IOException {
    Path outside = Files.createDirectory(temp.resolve("outside"));
    Files.createDirectories(root.resolve(name).getParent());
    Files.createSymbolicLink(
        root.resolve(name), name.equals(".jevmem") ? outside : outside.resolve("x"));
    assertTrue(jevmem("add", "todo", "Order ovens").err().contains("symbolic link"));
    assertEquals(0, outside.toFile().list().length);
  }
}
