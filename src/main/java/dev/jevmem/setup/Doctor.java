package dev.jevmem.setup;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.agent.DaemonControl;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Times;
import dev.jevmem.compose.RowText;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.ErrorLog;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Block;
import dev.jevmem.recall.Gate;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Pauses;
import dev.jevmem.state.State;
import dev.jevmem.tail.LogFile;
import dev.jevmem.transcript.Formats;
import dev.jevmem.transcript.LogFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks each link from the agents' logs to their prompts. */
public final class Doctor {
  private static final Duration RECENT = Duration.ofHours(24);
  private static final int ERRORS_SHOWN = 3;

  private final Project project;
  private final List<Finding> findings = new ArrayList<>();
  private Config config = Config.defaults();

  private Doctor(Project project) {
    this.project = project;
  }

  public static List<Finding> examine(Project project) {
    Doctor doctor = new Doctor(project);
    doctor.check("config", doctor::config);
    doctor.check("memory", doctor::memory);
    doctor.check("hooks", () -> doctor.findings.addAll(AgentChecks.of(project)));
    doctor.check("git merge", doctor::merging);
    doctor.check("daemon", doctor::daemon);
    doctor.check("logs", doctor::logs);
    doctor.check("last turn", doctor::lastTurn);
    doctor.check("errors", doctor::errors);
    return doctor.findings;
  }

  /** An error's message ends with its cure. */
  private void check(String name, Database.Work work) {
    try {
      work.run();
    } catch (IOException | UncheckedIOException | Failure e) {
      String message = Failure.describe(e);
      int cure = message.lastIndexOf("; ");
      findings.add(
          Finding.broken(
              name,
              cure < 0 ? message : message.substring(0, cure),
              cure < 0 ? "" : message.substring(cure + 2)));
    }
  }

  private void config() throws IOException {
    config = Config.load(project);
    if (!Files.exists(project.configFile())) {
      findings.add(
          Finding.broken(
              "config",
              project.root() + " has no " + Project.CONFIG_FILE + ", so hooks stay silent",
              "run `jevmem init`"));
    } else if (!config.enabled()) {
      findings.add(
          Finding.broken(
              "config",
              "jevmem is switched off",
              "set \"enabled\" to true in " + Project.CONFIG_FILE));
    } else {
      findings.add(Finding.ok("config", project.configFile().toString()));
    }
  }

  private void memory() throws IOException {
    MemoryFile file = new MemoryFile(project, config);
    Document document = file.read();
    List<Row> live = document.remembered();
    try (State state = State.openIfThere(project)) {
      withheld(live, Gate.remembering(config, state.database()));
    }
    file.readForChange();
    if (Files.exists(file.path()) && !Files.isWritable(file.path())) {
      throw new AccessDeniedException(file.path().toString());
    }
    Encoder.shared();
    findings.add(Finding.ok("memory", live.size() + " live rows in " + config.memoryFile()));
  }

  private void withheld(List<Row> live, Gate gate) {
    for (Row row : live) {
      gate.objection(row)
          .ifPresent(
              why ->
                  findings.add(
                      Finding.warn(
                          "withheld",
                          "row "
                              + Block.id(row)
                              + " is withheld because "
                              + why
                              + ": "
                              + RowText.limit(Block.text(row)),
                          "reword or delete it in " + config.memoryFile())));
    }
  }

  private void merging() {
    if (Git.topLevel(project.root()).isPresent()) {
      boolean set = Git.run(project.root(), "config", Init.DRIVER + ".driver").isPresent();
      findings.add(
          set
              ? Finding.ok("git merge", "the merge driver is registered")
              : Finding.warn(
                  "git merge",
                  "this clone has no merge driver for the memory",
                  "run `jevmem init`"));
    }
  }

  private void daemon() throws IOException {
    Optional<JsonNode> status = DaemonControl.status(project);
    if (status.isEmpty() && DaemonControl.isRunning(project)) {
      findings.add(
          Finding.warn(
              "daemon",
              "it is starting, or does not answer",
              "if this lasts, run `jevmem daemon stop`"));
    } else {
      findings.add(
          Finding.ok(
              "daemon",
              status
                  .map(up -> "running: pid " + up.path("pid"))
                  .orElse("not running; the next hook starts it")));
    }
  }

  private void logs() throws IOException {
    List<String> counts = new ArrayList<>();
    int total = 0;
    for (LogFormat format : Formats.standard()) {
      int count = LogFile.list(format.folders(), format::isLog).size();
      counts.add(count + " in " + format.folders().get(0));
      total += count;
    }
    String detail = String.join(", ", counts);
    findings.add(
        total > 0
            ? Finding.ok("logs", detail)
            : Finding.warn(
                "logs",
                detail,
                "talk to an agent; if its logs are elsewhere, set CODEX_HOME or CLAUDE_CONFIG_DIR"));
  }

  private void lastTurn() throws IOException {
    try (State state = State.openIfThere(project)) {
      Journal journal = new Journal(state.database());
      findings.add(
          journal
              .lookUp("last")
              .map(Journal.Entry::turn)
              .map(
                  turn ->
                      Finding.ok(
                          "last turn", Times.format(turn.ts()) + ", from " + turn.origin().tool()))
              .orElse(
                  Finding.warn(
                      "last turn",
                      "no turn has been taken",
                      "talk to an agent here, or run `jevmem observe --replay --once`")));
      if (journal.waiting() > 0) {
        findings.add(
            Finding.warn(
                "last turn",
                journal.waiting() + " turns wait to be written",
                "run `jevmem observe --once`"));
      }
      new Pauses(state.database())
          .pausedSince()
          .ifPresent(
              since ->
                  findings.add(
                      Finding.warn(
                          "paused",
                          "off the record since " + Times.format(since),
                          "run `jevmem resume`")));
    }
  }

  private void errors() throws IOException {
    List<String> errors = ErrorLog.since(project, Times.now().minus(RECENT));
    if (errors.isEmpty()) {
      findings.add(Finding.ok("errors", "none in the last day"));
    }
    errors
        .subList(Math.max(0, errors.size() - ERRORS_SHOWN), errors.size())
        .forEach(
            error ->
                findings.add(
                    Finding.warn(
                        "errors",
                        RowFormat.oneLine(error),
                        "all "
                            + errors.size()
                            + " of the last day are in "
                            + ErrorLog.path(project))));
  }
}
