package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitTest extends ProjectTest {

  private Run init(String... flags) throws Exception {
    return launch(Stream.concat(Stream.of("init"), Stream.of(flags)).toArray(String[]::new))
        .finish();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(root.resolve(name).getParent());
    Files.writeString(root.resolve(name), text);
  }

  private Map<Path, String> files() throws IOException {
    Map<Path, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path :
          paths
              .filter(Files::isRegularFile)
              .filter(
                  path ->
                      !path.startsWith(root.resolve(".git"))
                          && !path.startsWith(root.resolve(".jevmem")))
              .toList()) {
        files.put(root.relativize(path), Files.readString(path));
      }
    }
    return files;
  }

  @Test
  void itKeepsWhatIsThereRepeatsAndUndoes() throws Exception {
    gitInit(root);
    write("AGENTS.md", "\uFEFF# Ours\r\n\r\nBe brief, café.");
    write(".gitignore", "build/\n");
    write(".codex/config.toml", "# ours\nmodel = \"x\"\n");
    write(
        ".mcp.json",
        "{\n    \"mcpServers\": {\n        \"other\": {\n            \"limit\": 1.50\n        }\n    }\n}\n");
    Map<Path, String> before = files();
    assertTrue(init("--tool", "all").ok().out().contains("approve the three hooks"));
    Map<Path, String> installed = files();
    assertFalse(init("--tool", "all").ok().out().matches("(?s).*(created|updated).*"));
    assertEquals(installed, files());
    git(root, "add", "-A");
    String committed = git(root, "diff", "--cached");
    assertFalse(
        committed.contains(temp.toString())
            || committed.contains(Path.of("").toAbsolutePath().toString()),
        committed);
    init("--remove").ok();
    before.put(Path.of("JEVMEM.md"), installed.get(Path.of("JEVMEM.md")));
    assertEquals(before, files());
    assertFalse(Files.readString(root.resolve(".git/config")).contains("jevmem"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        ".mcp.json|{\"a\": ",
        ".claude/settings.local.json|{\"hooks\": []}",
        ".codex/config.toml|model = ",
        "AGENTS.md|<!-- jevmem: begin -->"
      })
  void oneFileThatDoesNotParseStopsEverything(String name, String text) throws Exception {
    write(name, text);
    Run run = init("--tool", "claude,codex");
    assertTrue(run.code() == 1 && run.err().contains(name), run.err());
    assertEquals(Map.of(Path.of(name), text), files());
  }

  @Test
  void itReplacesTheOriginalsHookAndKeepsOthers() throws Exception {
    write(
        ".claude/settings.local.json",
        "{\"hooks\":{\"Stop\":[{\"hooks\":[{\"command\":\"/src/jevmem-notes/lint --as hook\"},{\"command\":\"\\\"/usr/bin/node\\\" \\\"/lib/jevmem/cli.js\\\" hook\"}]}]}}");
    init("--tool", "claude", "--command", "remember").ok();
    init("--tool", "claude", "--command", "remember").ok();
    assertEquals(
        List.of("/src/jevmem-notes/lint --as hook", "remember hook # jevmem"),
        Json.MAPPER
            .readTree(root.resolve(".claude/settings.local.json").toFile())
            .at("/hooks/Stop")
            .findValuesAsText("command"));
  }

  @ParameterizedTest
  @ValueSource(strings = {".claude/settings.local.json", ".codex/hooks.json"})
  void theHookRunsWithABareEnvironment(String settings) throws Exception {
    home = Files.createDirectory(temp.resolve("someone's home"));
    init().ok();
    jevmem("add", "constraint", RULE).ok();
    ProcessBuilder shell =
        new ProcessBuilder(
            "/bin/sh",
            "-c",
            Json.MAPPER
                .readTree(root.resolve(settings).toFile())
                .at("/hooks/SessionStart/0/hooks/0/command")
                .asText());
    shell.environment().keySet().retainAll(Set.of("XDG_CACHE_HOME"));
    shell
        .environment()
        .putAll(Map.of("HOME", home.toString(), "PATH", "/nowhere", "JEVMEM_DAEMON", "0"));
    Path input =
        Files.writeString(temp.resolve("input"), "{\"hook_event_name\": \"SessionStart\"}");
    assertTrue(
        new String(
                shell
                    .directory(root.toFile())
                    .redirectInput(input.toFile())
                    .start()
                    .getInputStream()
                    .readAllBytes(),
                UTF_8)
            .contains(RULE));
  }

  @Test
  void doctorNamesEachBrokenLinkAndItsCure() throws Exception {
    assertTrue(launch("doctor").finish().out().contains("run `jevmem init`"));
    init("--tool", "claude").ok();
    launch("doctor").finish().ok();
    init("--tool", "codex").ok();
    Files.delete(home.resolve(".jevmem/bin/jevmem"));
    Run run = launch("doctor", "--json").finish();
    assertEquals(1, run.code());
    assertEquals(
        List.of("claude hooks", "claude MCP", "codex hooks", "codex MCP", "codex trust"),
        run.json().stream()
            .filter(line -> line.get("status").asText().equals("broken"))
            .map(line -> line.get("check").asText())
            .toList());
  }

  private void say(String thread, String... messages) throws Exception {
    Log log = new Log(Times.now()).meta(thread, root);
    Stream.of(messages).forEach(log::turn);
    log.appendTo(log(thread));
    taken();
    git(root, "add", "-A");
    git(root, "commit", "-qm", thread);
    Thread.sleep(200);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void branchesThatAddAndSupersedeMergeIntoATrueFile(boolean driver) throws Exception {
    gitInit(root);
    init("--tool", "claude").ok();
    if (!driver) {
      Files.delete(root.resolve(".git/info/attributes"));
    }
    say("base", SQLITE, "Uploads must never be larger than 5 MB.");
    git(root, "checkout", "-qb", "other");
    say("other", POSTGRES, RULE);
    git(root, "checkout", "-q", "main");
    say("main", "The upload limit is now 20 MB.");
    git(root, "merge", "-q", "--no-edit", "other");
    assertEquals(3, live().size(), live().toString());
    if (!driver) {
      jevmem(
              "add",
              "constraint",
              live().stream().filter(text -> text.contains("phone")).findFirst().orElseThrow())
          .ok();
    }
    assertEquals(
        5,
        Files.readAllLines(file).stream().filter(line -> line.startsWith("- [")).count(),
        Files.readString(file));
  }

  @Test
  void whenBothBranchesReplaceARowTheLaterWins() throws Exception {
    gitInit(root);
    init("--tool", "claude").ok();
    say("base", SQLITE);
    git(root, "checkout", "-qb", "other");
    say("other", POSTGRES);
    git(root, "checkout", "-q", "main");
    say("main", "Switch the primary database to MySQL.");
    git(root, "merge", "-q", "--no-edit", "other");
    assertLive("MySQL");
  }
}
