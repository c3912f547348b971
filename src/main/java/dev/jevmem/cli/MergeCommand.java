package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.decide.Relation;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Merge;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    hidden = true,
    description = "Git's merge driver for JEVMEM.md. `jevmem init` registers it.")
final class MergeCommand extends ProjectCommand {
  // Two rows that replaced the same row seldom both hold, so little more evidence is needed.
  private static final double CLASH_MIN = 0.25;

  @Parameters(index = "0", paramLabel = "BASE")
  Path base;

  @Parameters(index = "1", paramLabel = "OURS", description = "Receives the result.")
  Path ours;

  @Parameters(index = "2", paramLabel = "THEIRS")
  Path theirs;

  @Override
  void run() throws IOException, InterruptedException {
    Document union =
        new Document(
            Git.run(
                    Path.of("."),
                    "merge-file",
                    "--stdout",
                    "--union",
                    "--",
                    ours.toString(),
                    base.toString(),
                    theirs.toString())
                .orElseThrow(
                    () -> new Failure("git could not merge the file as text; merge it by hand")));
    Merge.settle(union, read(base), read(ours), read(theirs), MergeCommand::clash);
    Files.write(ours, union.bytes());
  }

  private static boolean clash(Row newer, Row older) {
    Relation relation = Relation.between(newer.text(), older.text());
    return relation.replaces() + relation.restates() >= CLASH_MIN;
  }

  private static Document read(Path file) throws IOException {
    return new Document(Files.readAllBytes(file));
  }
}
