package dev.jevmem.cli;

import dev.jevmem.capture.HandEdits;
import dev.jevmem.capture.Workspace;
import dev.jevmem.memory.Row;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "forget", description = "Retire a row. No replay brings it back.")
final class ForgetCommand extends ProjectCommand {
  @Parameters(paramLabel = "ID", description = "The row's id, from `jevmem list`.")
  String id;

  @Override
  void run() throws IOException {
    try (Workspace workspace = Workspace.open(project())) {
      Row row =
          new HandEdits(workspace.state(), workspace.memory()).forget(id.replaceFirst("^id:", ""));
      print(Shapes.json(row), "forgot " + row.id() + ": " + Shapes.text(row));
    }
  }
}
