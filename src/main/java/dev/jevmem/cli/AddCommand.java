package dev.jevmem.cli;

import dev.jevmem.base.Kind;
import dev.jevmem.capture.HandEdits;
import dev.jevmem.capture.Workspace;
import dev.jevmem.memory.Row;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "add", description = "Add a row by hand. It is scrubbed, and nothing judges it.")
final class AddCommand extends ProjectCommand {
  @Parameters(
      index = "0",
      paramLabel = "KIND",
      description = "decision, constraint, preference, bug, architecture, todo or dead-end.")
  String kind;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "TEXT",
      description = "What to remember. It is cut to 200 characters.")
  List<String> words;

  @Override
  void run() throws IOException {
    Kind known = kind(kind);
    String text = text(words);
    try (Workspace workspace = Workspace.open(project())) {
      Row row = new HandEdits(workspace.state(), workspace.memory()).add(known, text);
      print(Shapes.json(row), "added " + row.id() + ": " + Shapes.text(row));
    }
  }
}
