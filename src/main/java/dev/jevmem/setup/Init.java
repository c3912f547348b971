package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.capture.Workspace;
import dev.jevmem.context.Switch;
import dev.jevmem.memory.Document;
import dev.jevmem.project.Config;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sets a project up for its agents, or undoes that. Running it again changes nothing. */
public final class Init {
  static final String DRIVER = "merge.jevmem";
  private static final String CONFIG =
      """
      {
        "enabled": true,
        "memoryFile": "JEVMEM.md",
        "aliases": []
      }
      """;

  private final Project project;
  private final Config config;
  private final Invocation invocation;
  private final Changes changes;
  private final List<String> notes = new ArrayList<>();

  /** What was done to each file, and what is left for the person to do. */
  public record Summary(List<Changes.Change> changes, List<String> notes) {}

  public Init(Project project, @Nullable String command) throws IOException {
    this.project = project;
    this.config = Config.load(project);
    this.invocation = new Invocation(command);
    this.changes = new Changes(project);
  }

  /** {@code context} turns the sieve, read dedupe and compaction on. */
  public Summary install(Set<Tool> tools, boolean hooks, boolean context) throws IOException {
    Document memory = new Document(new byte[0]);
    memory.addHeaderIfEmpty();
    changes.edit(
        config.memoryFile(),
        text -> text.isEmpty() ? new String(memory.bytes(), ISO_8859_1) : text);
    changes.edit(Project.CONFIG_FILE, text -> text.isBlank() ? CONFIG : text);
    AgentFiles files = new AgentFiles(project, changes, invocation, true, hooks, notes);
    for (Tool tool : tools) {
      files.set(tool);
    }
    if (context) {
      changes.edit(Project.CONFIG_FILE, ContextSwitches::on);
      notes.add(
          "Old and noisy tool output now moves to the drawer. In any agent, `jevmem run -- COMMAND` sieves a command's output.");
    }
    // The mod is registered outside the project, so it comes only when it is wanted.
    Mod mod = new Mod(project);
    if (hooks
        && tools.contains(Tool.CLAUDE)
        && (context || Switch.COMPACT.isOn(config, Switch.wishes()) || mod.hasFiles())) {
      mod.set(changes, invocation.localHook());
    }
    setGitFiles(true);
    if (invocation.custom() == null) {
      changes.edit(Invocation.script(), text -> Changes.encode(Invocation.scriptText()));
    }
    Workspace.open(project).close();
    List<Changes.Change> written = changes.write();
    if (invocation.custom() == null) {
      Files.setPosixFilePermissions(
          Invocation.script(), PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    // If jevmem has gone, git's own union merge still keeps every row.
    Git.run(
        project.root(),
        "config",
        "--local",
        DRIVER + ".driver",
        invocation.local().replace("%", "%%")
            + " merge %O %A %B || git merge-file --union %A %O %B");
    return new Summary(written, notes);
  }

  /** JEVMEM.md and {@code .jevmem/} stay. What the tools share goes only when all of them do. */
  public Summary remove(Set<Tool> tools) throws IOException {
    AgentFiles files = new AgentFiles(project, changes, invocation, false, true, notes);
    for (Tool tool : tools) {
      files.set(tool);
    }
    if (tools.contains(Tool.CLAUDE)) {
      new Mod(project).set(changes, null);
    }
    boolean all = tools.size() == Tool.values().length;
    if (all) {
      setGitFiles(false);
      changes.edit(Project.CONFIG_FILE, ContextSwitches::off);
      changes.edit(
          Project.CONFIG_FILE, text -> text.replace("\r\n", "\n").equals(CONFIG) ? "" : text);
    }
    List<Changes.Change> written = changes.write();
    if (all) {
      Git.run(project.root(), "config", "--local", "--remove-section", DRIVER);
    }
    notes.add(config.memoryFile() + " and .jevmem/ are kept.");
    return withoutKept(written);
  }

  /** Undoes only what {@code context} added to an installation. */
  public Summary removeContext() throws IOException {
    new Mod(project).set(changes, null);
    changes.edit(Project.CONFIG_FILE, ContextSwitches::off);
    notes.add("The drawer is kept; `jevmem drawer clean` empties it.");
    return withoutKept(changes.write());
  }

  private Summary withoutKept(List<Changes.Change> written) {
    return new Summary(
        written.stream().filter(change -> !change.action().equals("kept")).toList(), notes);
  }

  /**
   * Every clone gets git's union merge, which needs no setup. This clone overrides it with our
   * driver, which also removes the doubled lines that a union can leave.
   */
  private void setGitFiles(boolean install) throws IOException {
    changes.edit(
        ".gitignore", TextBlock.HASH.set(install ? ".jevmem/\n" + AgentFiles.CLAUDE_HOOKS : null));
    Path file = project.inside(config.memoryFile());
    changes.edit(
        ".gitattributes",
        TextBlock.HASH.set(install ? pattern(project.root(), file) + " merge=union" : null));
    Path top = Git.topLevel(project.root()).orElse(null);
    if (top != null) {
      // Several projects can share one repository, so each has its own block.
      String name = pattern(top, file);
      TextBlock block =
          new TextBlock("# jevmem begins: " + name + " #", "# jevmem ends: " + name + " #");
      Optional<String> attributes =
          Git.run(top, "rev-parse", "--git-path", "info/attributes")
              .map(path -> new String(path, UTF_8).strip());
      if (attributes.isPresent()) {
        changes.edit(
            top.resolve(attributes.get()), block.set(install ? name + " merge=jevmem" : null));
      }
    }
  }

  private static String pattern(Path folder, Path file) {
    String path = folder.relativize(file).toString().replaceAll("\\s", "[[:space:]]");
    return path.contains("/") || !folder.equals(file.getParent()) ? path : "/" + path;
  }
}
