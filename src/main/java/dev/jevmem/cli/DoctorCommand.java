package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.setup.Doctor;
import dev.jevmem.setup.Finding;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description =
        "Check each link from the logs to the prompts, and give the cure for any that is broken.")
final class DoctorCommand extends ProjectCommand {
  @Override
  void run() {
    List<Finding> findings = Doctor.examine(project());
    for (Finding finding : findings) {
      String status = finding.status().name().toLowerCase(Locale.ROOT);
      print(
          Json.object()
              .put("check", finding.check())
              .put("status", status)
              .put("detail", finding.detail())
              .put("cure", finding.cure()),
          String.format(
              "%-7s %-13s %s%s",
              status,
              finding.check(),
              finding.detail(),
              finding.cure().isEmpty() ? "" : "\n" + " ".repeat(22) + "→ " + finding.cure()));
    }
    long broken =
        findings.stream().filter(finding -> finding.status() == Finding.Status.BROKEN).count();
    if (broken > 0) {
      throw new Failure(broken + " of the checks failed; each has its cure beside it");
    }
  }
}
