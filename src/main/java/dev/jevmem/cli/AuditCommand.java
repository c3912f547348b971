package dev.jevmem.cli;

import dev.jevmem.audit.Audit;
import dev.jevmem.base.Failure;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description =
        "Mark the rows that name a file, symbol, dependency or version that has gone or changed.")
final class AuditCommand extends ProjectCommand {
  @Option(names = "--dry-run", description = "Report, and write nothing.")
  boolean dryRun;

  @Option(
      names = "--check",
      description = "Fail if a row is stale or planted, or the file holds a secret.")
  boolean check;

  @Override
  void run() throws IOException {
    Project project = project();
    Config config = Config.load(project);
    Audit audit = Audit.of(project, config);
    if (!dryRun) {
      audit.applyTo(new MemoryFile(project, config));
    }
    for (Audit.Checked checked : audit.rows()) {
      String flag =
          checked.marked() ? "stale?" : checked.verdict() == Audit.Verdict.HOLDS ? "ok" : "-";
      String evidence =
          checked.marked() || checked.row().stale()
              ? checked.evidence().stream()
                  .map(fact -> "\n          " + fact)
                  .collect(Collectors.joining())
              : "";
      print(
          Audit.json(checked),
          String.format(
              "%-7s %s  %s%s",
              flag, checked.row().id(), Shapes.text(checked.row().markedStale(false)), evidence));
    }
    audit.dangers().forEach(danger -> err().println("warning: " + danger));
    long stale = audit.rows().stream().filter(Audit.Checked::marked).count();
    err()
        .println(
            stale
                + " of "
                + audit.rows().size()
                + " rows "
                + (dryRun ? "would be" : "are")
                + " marked [stale?]");
    if (check && stale + audit.dangers().size() > 0) {
      throw new Failure(
          "the check failed; correct or remove those lines in " + config.memoryFile());
    }
  }
}
