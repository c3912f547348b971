package dev.jevmem.cli;

import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.feedback.Figures;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Outcome;
import dev.jevmem.state.State;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "log",
    description = "List the latest decisions, with the ids that why, right and wrong take.")
final class LogCommand extends ProjectCommand {
  private static final int SHOWN_CHARS = 70;

  @Option(names = "--limit", paramLabel = "N", description = "Default: 20.")
  int limit = 20;

  @Override
  void run() throws IOException {
    if (limit < 1) {
      throw usage("--limit must be 1 or more");
    }
    try (State state = State.openIfThere(project())) {
      for (Journal.Entry entry : new Journal(state.database()).latest(limit)) {
        Turn turn = entry.turn();
        Outcome outcome = entry.outcome();
        String verdict =
            outcome.saved().isEmpty() ? "skipped" : outcome.saved().get(0).row().originalKind();
        print(
            Shapes.json(turn, entry.status(), outcome).put("ms", outcome.millis()),
            String.format(
                Locale.ROOT,
                "%s  %s  %-12s %s",
                turn.id(),
                Times.format(turn.ts()).substring(0, 16),
                verdict,
                entry.offRecord()
                    ? "(off the record)"
                    : Texts.head(RowFormat.oneLine(turn.user()), SHOWN_CHARS)));
      }
      if (!json) {
        out().println("\n" + Figures.of(state.database()).text());
      }
    }
  }
}
