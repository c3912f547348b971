package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Times;
import dev.jevmem.capture.Workspace;
import dev.jevmem.decide.Score;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Show the exchange and the scores behind a row or a skipped turn.")
final class WhyCommand extends ProjectCommand {
  private static final int BAR = 10;

  @Parameters(
      paramLabel = "ID",
      description = "A row's id, the start of a turn's id, or `last` for the newest turn.")
  String id;

  @Override
  void run() throws IOException {
    String wanted = id.replaceFirst("^id:", "");
    try (Workspace workspace = Workspace.open(project())) {
      Journal journal = new Journal(workspace.state().database());
      Optional<Row> row = workspace.memory().read().row(wanted);
      Optional<Journal.Entry> entry =
          row.isPresent() ? journal.sourceOf(wanted) : journal.lookUp(wanted);
      if (entry.isPresent()) {
        explain(entry.get(), row);
      } else {
        Row known =
            row.orElseThrow(
                () ->
                    new Failure(
                        "no row or turn has the id "
                            + RowFormat.oneLine(wanted)
                            + "; `jevmem list --all` shows the rows' ids"));
        String reason =
            "added by hand, or saved on another machine: there is no exchange for it here";
        print(
            Shapes.json(known).put("reason", reason),
            known.id() + "  " + Shapes.text(known) + "\n" + reason);
      }
    }
  }

  private void explain(Journal.Entry entry, Optional<Row> row) {
    Turn turn = entry.turn();
    Outcome outcome = entry.outcome();
    List<String> lines = new ArrayList<>();
    row.ifPresent(now -> lines.add(now.id() + "  " + Shapes.text(now) + "\n"));
    lines.add(
        "turn "
            + turn.id()
            + ", "
            + turn.origin().tool()
            + ", "
            + Times.format(turn.ts())
            + ", "
            + entry.status().label());
    lines.add("user:      " + RowFormat.oneLine(turn.user()));
    turn.answers()
        .forEach(
            answer ->
                lines.add(
                    "answer:    " + RowFormat.oneLine(answer.question() + " " + answer.answer())));
    lines.add(
        "assistant: "
            + RowFormat.oneLine(Objects.requireNonNullElse(turn.assistant(), "(no answer)"))
            + "\n");
    if (entry.stage() != Journal.Stage.DONE) {
      lines.add("WAITING: the next `jevmem observe` finishes it");
    } else if (outcome.saved().isEmpty()) {
      lines.add("SKIPPED: " + outcome.reason());
    }
    outcome
        .saved()
        .forEach(saved -> lines.add("SAVED " + saved.row().id() + ": " + Shapes.text(saved.row())));
    if (!outcome.decider().isEmpty()) {
      lines.add("decided by: " + outcome.decider());
    }
    for (Score score : outcome.scores()) {
      int filled = (int) Math.round(score.value() * BAR);
      lines.add(
          String.format(
              Locale.ROOT,
              "  %-20s %s %.2f  %s threshold %s %.2f",
              score.name(),
              "█".repeat(filled) + "░".repeat(BAR - filled),
              score.value(),
              score.isReached() ? "≥" : "<",
              score.setting(),
              score.threshold()));
    }
    print(
        Shapes.json(turn, entry.status(), outcome).putPOJO("scores", outcome.scores()),
        String.join("\n", lines));
  }
}
