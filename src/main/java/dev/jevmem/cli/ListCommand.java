package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", aliases = "catalog", description = "Print the live rows.")
final class ListCommand extends ProjectCommand {
  @Option(names = "--all", description = "Include superseded and retired rows.")
  boolean all;

  @Override
  void run() throws IOException {
    Project project = project();
    Config config = Config.load(project);
    Document document = new MemoryFile(project, config).read();
    document
        .conflictLine()
        .ifPresent(
            line ->
                err()
                    .println(
                        "warning: "
                            + config.memoryFile()
                            + " has merge-conflict markers at line "
                            + line
                            + "; both sides are shown until you resolve them"));
    List<Row> rows = document.rows().stream().filter(row -> all || row.live()).toList();
    // Scrubbing is most of the work.
    rows.parallelStream()
        .map(row -> json ? Json.write(Shapes.json(row)) : row.id() + "  " + Shapes.text(row))
        .toList()
        .forEach(text -> out().write(text + "\n"));
    if (rows.isEmpty() && !json) {
      out().println("no memories");
    }
  }
}
