package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Times;
import dev.jevmem.observe.Observer;
import dev.jevmem.observe.Scope;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.transcript.LogFormat;
import dev.jevmem.transcript.claude.ClaudeFormat;
import dev.jevmem.transcript.codex.CodexFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "observe",
    aliases = "watch",
    description = "Follow this project's agent logs, and save what lasts.")
final class ObserveCommand extends ProjectCommand {
  @Option(names = "--replay", description = "First take all history, oldest turn first.")
  boolean replay;

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "With --replay: start at this date or time, such as 2026-09-01.")
  @Nullable String since;

  @Option(
      names = "--restore",
      description = "With --replay: write again the rows that have left the file.")
  boolean restore;

  @Option(names = "--once", description = "Exit when caught up.")
  boolean once;

  @Option(names = "--dry-run", description = "Show what would happen, and write nothing.")
  boolean dryRun;

  @Option(
      names = "--codex-home",
      paramLabel = "DIR",
      description = "Default: CODEX_HOME, else ~/.codex.")
  @Nullable Path codexHome;

  @Option(
      names = "--claude-home",
      paramLabel = "DIR",
      description = "Default: CLAUDE_CONFIG_DIR, else ~/.claude.")
  @Nullable Path claudeHome;

  @Option(
      names = "--tool",
      paramLabel = "TOOL",
      description = "Read only the logs of codex, or of claude.")
  @Nullable String tool;

  @Option(
      names = "--alias",
      paramLabel = "PATH",
      description = "Turns recorded under PATH are this project's too. Repeatable.")
  List<String> aliases = new ArrayList<>();

  @Option(
      names = "--log",
      paramLabel = "FILE",
      description = "Read just this log, whole, as this project's.")
  @Nullable Path log;

  @Override
  void run() throws IOException, InterruptedException {
    Scope scope = scope();
    Project project = project();
    if (!Config.load(project).enabled()) {
      throw new Failure(
          "jevmem is switched off here; set \"enabled\" to true in " + Project.CONFIG_FILE);
    }
    List<Path> folders = scope.folders();
    if (log == null && folders.stream().noneMatch(Files::isDirectory)) {
      err()
          .println(
              "warning: there are no agent logs in "
                  + folders.get(0)
                  + " or "
                  + folders.get(folders.size() - 1)
                  + " yet; if they are elsewhere, pass --codex-home or --claude-home");
    }
    ObservePrinter printer = new ObservePrinter(out(), err(), json, dryRun, once ? null : project);
    Observer observer = new Observer(project, scope, dryRun, printer);
    CleanStop stop = new CleanStop(observer::stop, !once);
    try (stop) {
      if (once) {
        observer.once();
      } else {
        observer.follow();
      }
    }
  }

  private Scope scope() {
    if (!replay && (restore || since != null)) {
      throw usage((restore ? "--restore" : "--since") + " needs --replay");
    }
    if (log != null && !Files.isRegularFile(log)) {
      throw new Failure(log + " is not a file; pass --log the path of an agent's log");
    }
    if (codexHome != null && once && !Files.isDirectory(codexHome)) {
      throw new Failure(
          codexHome + " is not a folder; pass --codex-home the one that holds sessions/");
    }
    if (aliases.stream().anyMatch(String::isBlank)) {
      throw usage("--alias needs a path");
    }
    Instant oldest = Times.since(since).orElseThrow(() -> usage(BAD_SINCE));
    LogFormat codex = new CodexFormat(codexHome == null ? CodexFormat.defaultHome() : codexHome);
    LogFormat claude =
        new ClaudeFormat(claudeHome == null ? ClaudeFormat.defaultHome() : claudeHome);
    return new Scope(
        switch (tool == null ? "all" : tool.toLowerCase(Locale.ROOT)) {
          case "codex" -> List.of(codex);
          case "claude" -> List.of(claude);
          case "all" -> List.of(codex, claude);
          default -> throw usage("--tool takes codex or claude");
        },
        aliases,
        log,
        replay,
        oldest,
        restore);
  }
}
