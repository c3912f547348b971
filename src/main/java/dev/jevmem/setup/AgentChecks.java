package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.context.Switch;
import dev.jevmem.project.Config;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import dev.jevmem.transcript.codex.CodexFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks that each agent that was set up can reach jevmem. */
final class AgentChecks {
  private static final Pattern QUOTED_PROGRAM =
      Pattern.compile("^(?:exec )?['\"]?(/[^'\"]+?)['\"]? (?:hook|\"\\$@\")", Pattern.MULTILINE);

  private final Project project;
  private final List<Finding> findings = new ArrayList<>();

  private AgentChecks(Project project) {
    this.project = project;
  }

  static List<Finding> of(Project project) throws IOException {
    AgentChecks checks = new AgentChecks(project);
    checks.agent(Tool.CLAUDE, AgentFiles.CLAUDE_HOOKS, AgentFiles.CLAUDE_MCP);
    checks.agent(Tool.CODEX, AgentFiles.CODEX_HOOKS, AgentFiles.CODEX_MCP);
    checks.agent(Tool.CURSOR, "", AgentFiles.CURSOR_MCP);
    if (checks.findings.isEmpty()) {
      checks.findings.add(
          Finding.broken("hooks", "no agent is set up to use the memory", "run `jevmem init`"));
    }
    return checks.findings;
  }

  private void agent(Tool tool, String hookFile, String mcpFile) throws IOException {
    String cure = "run `jevmem init --tool " + tool.label() + "`";
    JsonNode hooks =
        hookFile.isEmpty()
            ? MissingNode.getInstance()
            : read(project.root().resolve(hookFile)).path("hooks");
    JsonNode server =
        read(project.root().resolve(mcpFile))
            .path(tool == Tool.CODEX ? "mcp_servers" : "mcpServers")
            .path(JsonEdits.SERVER);
    Map<String, String> commands = new LinkedHashMap<>();
    for (String event : AgentFiles.EVENTS) {
      hooks
          .path(event)
          .valueStream()
          .flatMap(group -> group.path("hooks").valueStream())
          .filter(JsonEdits::isOurHook)
          .forEach(hook -> commands.put(event, hook.path("command").asText()));
    }
    if (commands.isEmpty() && server.isMissingNode()) {
      return;
    }
    List<String> missing =
        AgentFiles.EVENTS.stream().filter(event -> !commands.containsKey(event)).toList();
    if (missing.isEmpty()) {
      findings.add(
          reachable(tool.label() + " hooks", String.join("\n", commands.values()), hookFile, cure));
    } else if (!hookFile.isEmpty()) {
      findings.add(
          Finding.broken(
              tool.label() + " hooks",
              hookFile + " has no jevmem hook for " + String.join(", ", missing),
              cure));
    }
    findings.add(
        server.isMissingNode()
            ? Finding.broken(tool.label() + " MCP", mcpFile + " has no jevmem server", cure)
            : reachable(
                tool.label() + " MCP", server.path("args").path(1).asText(""), mcpFile, cure));
    if (tool == Tool.CODEX) {
      codexTrust(hooks);
    } else if (tool == Tool.CLAUDE && !commands.isEmpty()) {
      context(read(project.root().resolve(hookFile)), cure);
    }
  }

  /** A switch that is on needs its hook or its mod. */
  private void context(JsonNode settings, String cure) throws IOException {
    Config config;
    try {
      config = Config.load(project);
    } catch (Failure reportedAsTheConfigs) {
      return;
    }
    boolean toolHook =
        settings
            .path("hooks")
            .path(AgentFiles.TOOL_EVENT)
            .valueStream()
            .flatMap(group -> group.path("hooks").valueStream())
            .anyMatch(JsonEdits::isOurHook);
    for (Switch each : Switch.values()) {
      if (each.isOn(config, Switch.wishes())) {
        String check = "claude " + each.key();
        boolean isMod = each == Switch.COMPACT;
        findings.add(
            (isMod ? new Mod(project).willLoad(settings) : toolHook)
                ? Finding.ok(check, "on")
                : Finding.broken(
                    check, "on, but its " + (isMod ? "mod" : "hook") + " is not installed", cure));
      }
    }
  }

  /** Follows a command through our script to the launcher. */
  private static Finding reachable(String check, String command, String file, String cure)
      throws IOException {
    String text = command;
    if (command.contains(".jevmem/bin")) {
      text +=
          "\n'"
              + Invocation.script()
              + "' hook\n"
              + new String(AtomicFiles.readOrEmpty(Invocation.script()), UTF_8);
    }
    return QUOTED_PROGRAM
        .matcher(text)
        .results()
        .map(program -> program.group(1))
        .filter(program -> !Files.isExecutable(Path.of(program)))
        .findFirst()
        .map(program -> Finding.broken(check, program + " is missing or cannot be run", cure))
        .orElse(Finding.ok(check, "registered in " + file));
  }

  private void codexTrust(JsonNode hooks) throws IOException {
    JsonNode config = read(CodexFormat.defaultHome().resolve("config.toml"));
    Path top = Git.topLevel(project.root()).orElse(project.root());
    boolean folder =
        Stream.of(project.root(), top)
            .anyMatch(
                path ->
                    config
                        .path("projects")
                        .path(path.toString())
                        .path("trust_level")
                        .asText("")
                        .equals("trusted"));
    List<String> untrusted = new ArrayList<>(folder ? List.of() : List.of("this folder"));
    for (String event : AgentFiles.EVENTS) {
      for (int group = 0; group < hooks.path(event).size(); group++) {
        JsonNode list = hooks.path(event).path(group).path("hooks");
        for (int hook = 0; hook < list.size(); hook++) {
          String key =
              project.root().resolve(AgentFiles.CODEX_HOOKS)
                  + ":"
                  + event.replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT)
                  + ":"
                  + group
                  + ":"
                  + hook;
          JsonNode state = config.path("hooks").path("state").path(key);
          if (JsonEdits.isOurHook(list.path(hook))
              && !(state.has("trusted_hash") && state.path("enabled").asBoolean(true))) {
            untrusted.add("the " + event + " hook");
          }
        }
      }
    }
    findings.add(
        untrusted.isEmpty()
            ? Finding.ok("codex trust", "the folder and hooks have been approved")
            : Finding.broken(
                "codex trust",
                "Codex does not trust " + String.join(", ", untrusted),
                "start Codex here and approve them when it asks"));
  }

  private JsonNode read(Path file) throws IOException {
    byte[] bytes = AtomicFiles.readOrEmpty(file);
    try {
      return file.toString().endsWith(".toml")
          ? AgentFiles.toml(new String(bytes, ISO_8859_1))
          : Json.MAPPER.readTree(bytes);
    } catch (JsonProcessingException | Failure e) {
      findings.add(
          Finding.broken(
              "agent settings", file + " does not parse", "fix it, then run `jevmem init`"));
      return MissingNode.getInstance();
    }
  }
}
