package dev.jevmem.support;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** A test that drives the real Codex or Claude Code against a scripted model, with no network. */
public abstract class DrivenTest extends ProjectTest {
  private static final Path DRIVERS = Path.of("../shared/tools").toAbsolutePath();
  private static final Path AGENTS = Path.of("target/agents/node_modules/.bin").toAbsolutePath();

  private String codexTrust = "";

  @BeforeEach
  void needDrivers() throws Exception {
    assumeTrue(Files.isDirectory(DRIVERS), DRIVERS + " is absent");
    gitInit(root);
  }

  protected void init(String... flags) throws Exception {
    launch(Stream.concat(Stream.of("init"), Stream.of(flags)).toArray(String[]::new)).finish().ok();
    if (Files.exists(root.resolve(".codex/hooks.json"))) {
      trustInCodex();
    }
  }

  private void trustInCodex() throws Exception {
    // What a person does in Codex's own prompts: trust the folder, then each hook by its hash.
    codexTrust = "[projects." + Json.write(root.toString()) + "]\ntrust_level = \"trusted\"\n";
    String listed =
        drive(
            codexCommand(
                List.of(
                    Map.of(
                        "do",
                        "rpc",
                        "method",
                        "hooks/list",
                        "params",
                        Map.of("cwds", List.of(root.toString()))))));
    for (JsonNode hook : Json.MAPPER.readTree(listed).at("/data/0/hooks")) {
      codexTrust +=
          "[hooks.state." + hook.get("key") + "]\ntrusted_hash = " + hook.get("currentHash") + "\n";
    }
  }

  @AfterEach
  void stopDaemon() {
    jevmem("daemon", "stop");
  }

  private List<Object> codexCommand(List<?> turns) throws IOException {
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
                    turns)));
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

  private List<Object> claudeCommand(List<?> turns) throws IOException {
    Path scenario =
        Files.writeString(temp.resolve("claude.json"), Json.write(Map.of("turns", turns)));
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

  /** Holds a new conversation, and gives the requests that reached the model. */
  protected List<JsonNode> claude(List<?> turns, String... driverFlags) throws Exception {
    List<Object> command = new ArrayList<>(claudeCommand(turns));
    command.addAll(List.of(driverFlags));
    return requestsOf(command);
  }

  protected List<JsonNode> codex(List<?> turns) throws Exception {
    return requestsOf(codexCommand(turns));
  }

  private List<JsonNode> requestsOf(List<Object> command) throws Exception {
    Path log = home.resolve("requests.jsonl");
    Files.deleteIfExists(log);
    drive(command);
    return Files.readAllLines(log).stream().map(line -> Json.read(line, JsonNode.class)).toList();
  }
}
