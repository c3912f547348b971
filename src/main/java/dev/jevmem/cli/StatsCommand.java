package dev.jevmem.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Savings;
import dev.jevmem.feedback.Figures;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.state.State;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "stats",
    description = "Show turns, saves, speed, cost, labels, the last fit and tokens set aside.")
final class StatsCommand extends ProjectCommand {
  @Override
  void run() throws IOException {
    Project project = project();
    try (State state = State.openIfThere(project);
        Drawer drawer = Drawer.openIfThere(project, Config.load(project))) {
      Figures figures = Figures.of(state.database());
      Savings savings = drawer.savings();
      print(
          Json.MAPPER.<ObjectNode>valueToTree(figures).set("drawer", savings.json()),
          figures.text() + "\n" + savings.text());
    }
  }
}
