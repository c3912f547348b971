package dev.jevmem.cli;

import dev.jevmem.agent.DaemonControl;
import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import dev.jevmem.setup.Init;
import dev.jevmem.setup.Tool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "init", description = "Set this project up for its agents, or undo that.")
final class InitCommand extends ProjectCommand {
  @Option(
      names = "--tool",
      split = ",",
      paramLabel = "TOOL",
      description = "claude, codex, cursor, claude-desktop or all. Default: those found.")
  List<String> names = new ArrayList<>();

  @Option(names = "--no-hooks", description = "Register only the MCP server.")
  boolean noHooks;

  @Option(
      names = "--command",
      paramLabel = "CMD",
      description = "How agents are to run jevmem, in place of this copy.")
  @Nullable String command;

  @Option(
      names = "--context",
      description =
          "Also turn on the sieve, read dedupe and instant compaction. With --remove, undo only that.")
  boolean context;

  @Option(names = "--remove", description = "Undo the setup. The memory is kept.")
  boolean remove;

  @Override
  void run() throws IOException, InterruptedException {
    Project project = project();
    Set<Tool> tools = tools(project);
    if (command != null && command.isBlank()) {
      throw usage("--command is empty");
    }
    if (context && noHooks) {
      throw usage("--context works through hooks; leave out --no-hooks");
    }
    Init init = new Init(project, command);
    Init.Summary summary =
        !remove
            ? init.install(tools, !noHooks, context)
            : context ? init.removeContext() : init.remove(tools);
    if (remove) {
      DaemonControl.stop(project);
    }
    summary
        .changes()
        .forEach(
            change ->
                print(
                    Json.MAPPER.valueToTree(change),
                    String.format("  %-8s %s", change.action(), change.file())));
    summary.notes().forEach(note -> print(Json.object().put("note", note), "\n" + note));
    if (!remove && !json) {
      out()
          .println(
              "\n`jevmem doctor` checks the setup; `jevmem observe --replay --once` takes past conversations.");
    }
  }

  private Set<Tool> tools(Project project) {
    if (names.isEmpty() && !remove) {
      return Tool.detect(project);
    }
    Set<Tool> tools = new TreeSet<>();
    for (String name : names.isEmpty() ? List.of("all") : names) {
      List<Tool> named =
          Stream.of(Tool.values())
              .filter(
                  tool ->
                      name.strip().equalsIgnoreCase("all")
                          || name.strip().equalsIgnoreCase(tool.label()))
              .toList();
      if (named.isEmpty()) {
        throw usage(
            "'" + name + "' is not a tool; use claude, codex, cursor, claude-desktop or all");
      }
      tools.addAll(named);
    }
    return tools;
  }
}
