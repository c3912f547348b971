package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.capture.Workspace;
import dev.jevmem.feedback.Corrections;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code right}, {@code wrong} and {@code missed} share. */
abstract class FeedbackCommand extends ProjectCommand {
  static final String ID = "A row's id, the start of a turn's id, or `last` for the newest turn.";

  abstract Corrections.Mended mend(Corrections corrections) throws IOException;

  @Override
  void run() throws IOException {
    try (Workspace workspace = Workspace.open(project())) {
      workspace.exclusively(() -> report(mend(new Corrections(workspace))));
    }
  }

  private void report(Corrections.Mended mended) {
    mended
        .rows()
        .forEach(
            row ->
                print(
                    Shapes.json(row).put("action", mended.action()),
                    mended.action() + " " + row.id() + ": " + Shapes.text(row)));
    if (mended.rows().isEmpty()) {
      print(Json.object().put("action", mended.action()), mended.action() + " the skip");
    }
  }

  @Command(name = "right", aliases = "correct", description = "Say that a decision was right.")
  static final class Right extends FeedbackCommand {
    @Parameters(paramLabel = "ID", description = ID)
    String id;

    @Override
    Corrections.Mended mend(Corrections corrections) throws IOException {
      return corrections.right(id);
    }
  }

  @Command(
      name = "wrong",
      aliases = "incorrect",
      description = "Say that a decision was wrong, and mend the file.")
  static final class Wrong extends FeedbackCommand {
    @Parameters(paramLabel = "ID", description = ID)
    String id;

    @Option(
        names = "--should-be",
        paramLabel = "KIND",
        description = "The right kind, or none. Default: the opposite of what happened.")
    @Nullable String shouldBe;

    @Override
    Corrections.Mended mend(Corrections corrections) throws IOException {
      boolean none = "none".equalsIgnoreCase(shouldBe);
      return corrections.wrong(id, shouldBe == null || none ? null : kind(shouldBe), none);
    }
  }

  @Command(
      name = "missed",
      description = "Add a fact that should have been saved, and learn from it.")
  static final class Missed extends FeedbackCommand {
    @Parameters(arity = "1..*", paramLabel = "TEXT")
    List<String> words;

    @Option(names = "--kind", paramLabel = "KIND", description = "Default: the decider's choice.")
    @Nullable String kind;

    @Override
    Corrections.Mended mend(Corrections corrections) throws IOException {
      return corrections.missed(text(words), kind == null ? null : kind(kind));
    }
  }
}
