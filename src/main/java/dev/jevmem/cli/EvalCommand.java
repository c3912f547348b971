package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.eval.Case;
import dev.jevmem.eval.Evaluator;
import dev.jevmem.eval.Report;
import dev.jevmem.eval.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "eval",
    description = "Run labelled cases through the same path as observe, and report.")
final class EvalCommand extends ProjectCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "Case files: one JSON object a line.")
  List<Path> files;

  @Override
  void run() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Path file : files) {
      cases.addAll(Case.readAll(file));
    }
    List<Trial> trials = new ArrayList<>();
    try (Evaluator evaluator =
        new Evaluator(project(), warning -> err().println("warning: " + warning))) {
      for (Case each : cases) {
        Trial trial = evaluator.run(each);
        trials.add(trial);
        if (json) {
          out()
              .println(
                  Json.write(
                      Shapes.json(trial.outcome())
                          .put("ms", Math.round(trial.millis() * 100) / 100.0)
                          .putPOJO("scores", trial.outcome().scores())));
        }
      }
    }
    if (!json) {
      new Report(trials).print(out());
    }
  }
}
