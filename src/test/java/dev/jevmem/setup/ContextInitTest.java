package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.context.Switch;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.support.ProjectTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContextInitTest extends ProjectTest {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "// only a comment",
        "\uFEFF{\r\n  // café\r\n  \"recall\": {\"rows\": 3},\r\n}\r\n",
        "{\"Context\": {\"SIEVE\": false, /* ours */ \"compactAt\": 0.5}}",
        "{\"context\": {}, \"other\": {\"context\": {\"sieve\": 1}}}",
        "{\"context\": null}"
      })
  void theSwitchesChangeAndTheRestOfAConfigStays(String given) throws Exception {
    String on = ContextSwitches.on(Changes.encode(given));
    assertEquals(on, ContextSwitches.on(on));
    for (String text : List.of(on, ContextSwitches.off(on))) {
      Files.writeString(root.resolve("jevmem.config.json"), text, ISO_8859_1);
      for (Switch each : Switch.values()) {
        assertEquals(text.equals(on), each.isOn(Config.load(new Project(root)), "---"), text);
      }
      for (String kept : List.of("// caf", "/* ours */", "\"sieve\": 1", "// only")) {
        assertEquals(given.contains(kept), text.contains(kept), text);
      }
    }
  }

  @Test
  void theModComesOnlyWhenWantedAndGoesWithoutATrace() throws Exception {
    Path known =
        Files.createDirectories(home.resolve(".claude/plugins")).resolve("known_marketplaces.json");
    String theirs = "{\n  \"theirs\": {}\n}\n";
    Files.writeString(known, theirs);
    launch("init", "--tool", "claude").finish().ok();
    assertEquals(theirs, Files.readString(known));
    String doctor = launch(Map.of("JEVMEM_COMPACT", "on"), "doctor").finish().out();
    assertTrue(doctor.contains("its mod is not installed"), doctor);

    launch("init", "--tool", "claude", "--context").finish().ok();
    assertTrue(Files.readString(known).contains(root.toString()));
    assertTrue(launch("doctor").finish().ok().out().contains("claude compact"));
    String again = launch("init", "--tool", "claude", "--context").finish().ok().out();
    assertFalse(again.contains("created") || again.contains("updated"), again);

    launch("init", "--remove").finish().ok();
    assertEquals(theirs, Files.readString(known));
    assertFalse(
        Files.exists(root.resolve(".claude")) || Files.exists(root.resolve("jevmem.config.json")));
  }

  @Test
  void theToolHookStartsNothingWhileItsSwitchesAreOff() throws Exception {
    Path config = root.resolve("jevmem.config.json");
    String hook =
        ContextSwitches.guard(Invocation.quote(config.toString()), Switch.SIEVE, Switch.DEDUPE)
            + "exit 9";
    Map<String, Integer> codes =
        Map.of("{\"sieve\": false, \"compact\": true}", 0, "{\"Dedupe\" :\r\n true}", 9);
    for (Map.Entry<String, Integer> each : codes.entrySet()) {
      Files.writeString(config, "{\"context\": " + each.getKey() + "}");
      assertEquals(
          each.getValue(),
          new ProcessBuilder("sh", "-c", hook).redirectInput(config.toFile()).start().waitFor());
    }
  }
}
