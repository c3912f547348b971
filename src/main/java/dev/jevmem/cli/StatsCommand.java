package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.feedback.Figures;
import dev.jevmem.state.State;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "stats", description = "Show turns, saves, speed, cost, labels and the last fit.")
final class StatsCommand extends ProjectCommand {
  @Override
  void run() throws IOException {
    try (State state = State.openIfThere(project())) {
      Figures figures = Figures.of(state.database());
      print(Json.MAPPER.valueToTree(figures), figures.text());
    }
  }
}
