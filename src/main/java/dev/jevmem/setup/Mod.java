package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.context.Switch;
import dev.jevmem.project.Project;
import dev.jevmem.project.RealPaths;
import dev.jevmem.transcript.claude.ClaudeFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The Claude Code mod that compacts. Its folder is a marketplace of one plugin, enabled for this
 * project alone. That is the one way that also loads in a folder that {@code claude -p} has not
 * been asked to trust.
 */
record Mod(Project project) {
  private static final String FOLDER = ".claude/jevmem";
  private static final String MODULE = FOLDER + "/hooks/compact.js";
  private static final String MARKETPLACES = "known_marketplaces.json";

  private String marketplace() {
    return "jevmem-" + Ids.of(6, project.root());
  }

  private String plugin() {
    return "jevmem@" + marketplace();
  }

  private static Path claudeFile(String name) {
    return RealPaths.of(ClaudeFormat.defaultHome().resolve("plugins").resolve(name));
  }

  /** {@code hook} is the shell command that the mod is to call. With none, the mod is removed. */
  void set(Changes changes, @Nullable String hook) throws IOException {
    for (Map.Entry<String, String> file : files(hook).entrySet()) {
      changes.edit(file.getKey(), text -> hook == null ? "" : Changes.encode(file.getValue()));
    }
    changes.edit(
        AgentFiles.CLAUDE_HOOKS,
        JsonEdits.of(json -> JsonEdits.setEnabled(json, plugin(), hook != null)));
    if (hook != null) {
      changes.edit(claudeFile(MARKETPLACES), JsonEdits.of(this::register));
    } else if (isRegistered()) {
      changes.edit(claudeFile(MARKETPLACES), JsonEdits.of(json -> json.remove(marketplace())));
      // Claude Code adds this entry when it first loads the mod.
      changes.edit(
          claudeFile("installed_plugins.json"),
          JsonEdits.of(
              json -> {
                if (json.path("plugins") instanceof ObjectNode plugins) {
                  plugins.remove(plugin());
                }
              }));
    }
  }

  private Map<String, String> files(@Nullable String hook) throws IOException {
    ObjectNode manifest =
        Json.object()
            .put("name", "jevmem")
            .put("version", "1.0.0")
            .put("description", "Compacts by moving old tool results to jevmem's drawer.");
    ObjectNode listing = Json.object().put("name", marketplace());
    listing.putObject("owner").put("name", "jevmem");
    listing.putArray("plugins").addObject().put("name", "jevmem").put("source", "./");
    String command =
        ContextSwitches.guard(Invocation.quote(project.configFile().toString()), Switch.COMPACT)
            + "export CLAUDE_PROJECT_DIR="
            + Invocation.quote(project.root().toString())
            + "; "
            + hook;
    return new TreeMap<>(
        Map.of(
            FOLDER + "/.gitignore",
            "*\n",
            FOLDER + "/.claude-plugin/plugin.json",
            manifest.toPrettyString() + "\n",
            FOLDER + "/.claude-plugin/marketplace.json",
            listing.toPrettyString() + "\n",
            FOLDER + "/hooks/hooks.json",
            "{\"modules\": [\"./compact.js\"]}\n",
            MODULE,
            IOUtils.resourceToString("/dev/jevmem/setup/compact.js", UTF_8)
                .replace("\"jevmem hook\"", Json.write(command))));
  }

  /** The entry that {@code claude plugin marketplace add} would make. */
  private void register(ObjectNode known) {
    if (!known.has(marketplace())) {
      String folder = project.root().resolve(FOLDER).toString();
      ObjectNode entry = known.putObject(marketplace());
      entry.putObject("source").put("source", "directory").put("path", folder);
      entry.put("installLocation", folder).put("lastUpdated", Times.format(Times.now()));
    }
  }

  private boolean isRegistered() throws IOException {
    return new String(AtomicFiles.readOrEmpty(claudeFile(MARKETPLACES)), UTF_8)
        .contains(Json.write(marketplace()));
  }

  boolean hasFiles() {
    return Files.exists(project.root().resolve(MODULE));
  }

  boolean willLoad(JsonNode settings) throws IOException {
    return hasFiles()
        && isRegistered()
        && settings.path("enabledPlugins").path(plugin()).asBoolean();
  }
}
