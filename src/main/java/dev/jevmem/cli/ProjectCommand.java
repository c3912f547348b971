package dev.jevmem.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.agent.Searches;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.base.Kind;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Project;
import dev.jevmem.state.Damaged;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What all commands share: the project, and how results are printed. */
abstract class ProjectCommand implements Callable<Integer> {
  static final String BAD_SINCE =
      "--since takes a date such as 2026-09-01, or a time such as 2026-09-01T14:00Z";

  @Spec CommandSpec spec;

  @Option(
      names = "--root",
      paramLabel = "DIR",
      description = "The project's folder. Default: found from the current one.")
  @Nullable Path root;

  @Option(names = "--json", description = "Print JSON Lines.")
  boolean json;

  abstract void run() throws IOException, InterruptedException;

  @Override
  public Integer call() throws IOException, InterruptedException {
    // One try may find damage, the next replaces the file and says what was lost, the last works.
    for (int tries = 1; ; tries++) {
      try {
        run();
        return CommandLine.ExitCode.OK;
      } catch (OutOfMemoryError e) {
        throw new Failure(Failure.describe(e), e);
      } catch (Damaged e) {
        if (tries == 3) {
          throw e;
        } else if (e.isMended()) {
          err().println("warning: " + e.getMessage());
        }
      }
    }
  }

  Project project() {
    Searches warm = warm();
    if (warm != null) {
      return warm.project();
    }
    return root == null ? Project.around(Path.of("")) : Project.at(root);
  }

  /** Work that needs a search. */
  interface Searching {
    void run(Searches searches) throws IOException;
  }

  /** In the daemon the searches are its own, and stay open. */
  void withSearches(Searching work) throws IOException {
    Searches warm = warm();
    if (warm != null) {
      work.run(warm);
      return;
    }
    try (Searches searches = new Searches(project())) {
      work.run(searches);
    }
  }

  private @Nullable Searches warm() {
    return ((Jevmem) spec.root().userObject()).warm;
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Prints one result, in whichever form was asked for. */
  void print(JsonNode asJson, String asText) {
    out().println(json ? Json.write(asJson) : asText);
  }

  ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  Kind kind(String name) {
    return Kind.parse(name)
        .orElseThrow(() -> usage("'" + name + "' is not a kind; use one of " + Kind.labels()));
  }

  /** Words that were typed with or without quotes, as one text. */
  String text(List<String> words) {
    String text = String.join(" ", words);
    if (RowFormat.oneLine(text).isEmpty()) {
      throw usage("the text is empty");
    }
    return text;
  }
}
