package dev.jevmem;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.support.Launched;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real Codex and Claude Code, each driven against a scripted model in a network namespace. */
class AgentsIT extends ProjectTest {
  private static final Path DRIVERS = Path.of("../shared/tools").toAbsolutePath();
  private static final Path AGENTS = Path.of("target/agents/node_modules/.bin").toAbsolutePath();
  private static final String ASK = "Which database is our primary store?";

  private String codexTrust = "";

  @BeforeEach
  void setUp() throws Exception {
    assumeTrue(Files.isDirectory(DRIVERS), DRIVERS + " is absent");
    gitInit(root);
    launch("init", "--tool", "claude,codex").finish().ok();
    // What a person does in Codex's own prompts: trust the folder, then each hook by its hash.
    codexTrust = "[projects." + Json.write(root.toString()) + "]\ntrust_level = \"trusted\"\n";
    String listed =
        drive(
            codexCommand(
                Map.of(
                    "do",
                    "rpc",
                    "method",
                    "hooks/list",
                    "params",
                    Map.of("cwds", List.of(root.toString())))));
    for (JsonNode hook : Json.MAPPER.readTree(listed).at("/data/0/hooks")) {
      codexTrust +=
          "[hooks.state." + hook.get("key") + "]\ntrusted_hash = " + hook.get("currentHash") + "\n";
    }
  }

  @AfterEach
  void stopDaemon() {
    jevmem("daemon", "stop");
  }

  private List<Object> codexCommand(Map<String, ?> step) throws IOException {
    Path scenario =
        Files.writeString(
            temp.resolve("codex.json"),
            Json.write(
                Map.of(
                    "cwd",
                    root.toString(),
                    "via",
                    "app-server",
                    "config",
                    codexTrust,
                    "turns",
                    List.of(step))));
    return List.of(
        "python3",
        DRIVERS.resolve("drive_codex.py"),
        scenario,
        "--codex",
        AGENTS.resolve("codex"),
        "--codex-home",
        codex,
        "--home",
        home,
        "--path",
        System.getenv("PATH"),
        "--request-log",
        home.resolve("requests.jsonl"));
  }

  private List<Object> claudeCommand(Map<String, ?> step) throws IOException {
    Path scenario =
        Files.writeString(temp.resolve("claude.json"), Json.write(Map.of("turns", List.of(step))));
    return List.of(
        "unshare",
        "-n",
        "sh",
        "-c",
        "ip link set lo up && exec \"$@\"",
        "sh",
        "python3",
        DRIVERS.resolve("drive_claude.py"),
        AGENTS.resolve("claude"),
        scenario,
        "--home",
        home,
        "--cwd",
        root);
  }

  private String drive(List<Object> command) throws Exception {
    Path out = temp.resolve("driver.out");
    Path err = temp.resolve("driver.err");
    Process driver =
        new ProcessBuilder(command.stream().map(String::valueOf).toList())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    return new Launched(driver, out, err).finish().ok().out();
  }

  /** Holds a new conversation of one turn, and gives all that the model was sent. */
  private String say(String tool, String message, Object... toolCalls) throws Exception {
    Files.deleteIfExists(home.resolve("requests.jsonl"));
    Map<String, Object> step =
        Map.of("user", message, "assistant", "Done.", "tools", List.of(toolCalls));
    drive(tool.equals("codex") ? codexCommand(step) : claudeCommand(step));
    return Files.readString(home.resolve("requests.jsonl"));
  }

  @ParameterizedTest
  @CsvSource({"codex,claude", "claude,codex"})
  void aDecisionInOneToolReachesTheOther(String first, String second) throws Exception {
    say(first, SQLITE);
    assertTrue(say(second, ASK).contains("We decided to use SQLite"));
    say(second, POSTGRES);
    String request = say(first, ASK);
    assertTrue(request.contains("primary database to Postgres"));
    assertFalse(request.contains("We decided to use SQLite"));
    assertEquals(2, jevmem("list", "--all", "--json").json().size());
    launch("doctor").finish().ok();
  }

  @Test
  void bothCallTheMcpTools() throws Exception {
    String fromCodex =
        say(
            "codex",
            "hi",
            Map.of(
                "call",
                "mcp__jevmem.add_memory",
                "arguments",
                Map.of("text", SQLITE, "kind", "decision")),
            Map.of("call", "mcp__jevmem.search_memory", "arguments", Map.of("query", "database")));
    assertTrue(
        fromCodex.contains("relevance"),
        fromCodex.substring(fromCodex.lastIndexOf("function_call_output")));
    String fromClaude =
        say(
            "claude",
            "hi",
            // The scripted model answers at once, which can be before the server has connected.
            Map.of("name", "Bash", "input", Map.of("command", "sleep 5")),
            Map.of(
                "name",
                "mcp__jevmem__add_memory",
                "input",
                Map.of("text", RULE, "kind", "constraint")),
            Map.of("name", "mcp__jevmem__list_memory", "input", Map.of()));
    assertTrue(
        fromClaude.contains("We decided to use SQLite"),
        fromClaude.substring(fromClaude.lastIndexOf("tool_result")));
    assertLive("SQLite", "phone");
  }
}
