package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.capture.Workspace;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.feedback.Fitter;
import dev.jevmem.state.Labels;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "fit",
    description = "Adapt the embedded decider to your labels, if that makes it better.")
final class FitCommand extends ProjectCommand {
  @Option(names = "--dry-run", description = "Report, and keep nothing.")
  boolean dryRun;

  @Option(names = "--force", description = "Fit with fewer than 40 labels.")
  boolean force;

  @Override
  void run() throws IOException {
    try (Workspace workspace = Workspace.open(project())) {
      Labels labels = new Labels(workspace.state().database());
      List<Labels.Label> all = labels.all();
      if (all.isEmpty() || (all.size() < Fitter.ENOUGH_LABELS && !force)) {
        throw new Failure(
            "there are "
                + all.size()
                + " labels and a fit needs "
                + Fitter.ENOUGH_LABELS
                + "; give more with right, wrong and missed"
                + (all.isEmpty() ? "" : ", or pass --force"));
      }
      Labels.Fit fit = new Fitter(all, Thresholds.of(workspace.config())).fit();
      boolean better = fit.errorsAfter() < fit.errorsBefore();
      if (better && !dryRun) {
        labels.keep(fit);
      }
      print(
          Json.object()
              .put("labels", fit.labels())
              .put("errorsBefore", fit.errorsBefore())
              .put("errorsAfter", fit.errorsAfter())
              .put("kept", better && !dryRun),
          fit.labels()
              + " labels: "
              + fit.errorsBefore()
              + " errors before, "
              + fit.errorsAfter()
              + " after (cross-validated); "
              + (!better
                  ? "no better, so nothing changes"
                  : dryRun ? "not kept (dry run)" : "kept"));
    }
  }
}
