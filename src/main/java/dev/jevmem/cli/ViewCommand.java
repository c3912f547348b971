package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import dev.jevmem.view.Browser;
import dev.jevmem.view.Overview;
import dev.jevmem.view.Page;
import dev.jevmem.view.Survey;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "view", description = "Write the memory as one HTML page, and open it.")
final class ViewCommand extends ProjectCommand {
  // A few seconds of the encoder's time. Its answers are kept, so each run gets further.
  private static final int NEW_CHECKS = 300;

  @Option(
      names = {"-o", "--out"},
      paramLabel = "FILE",
      description =
          "Where to write the page, which holds conversation. Default: .jevmem/view.html.")
  @Nullable String out;

  @Option(names = "--no-open", description = "Only write the page.")
  boolean noOpen;

  @Override
  void run() throws IOException, InterruptedException {
    if (out != null && out.endsWith("/")) {
      throw usage("--out takes a file's name, such as " + out + "memory.html");
    }
    Project project = project();
    Path file = out == null ? Page.usualFile(project) : Page.chosenFile(Path.of(out));
    Overview overview = Survey.of(project, NEW_CHECKS);
    Page.write(overview, file);
    if (overview.unchecked() > 0) {
      err()
          .println(
              "warning: the encoder has yet to check "
                  + overview.unchecked()
                  + " of the rows, so more may be withheld than the page shows; `jevmem doctor` checks them all");
    }
    boolean opened = !noOpen && Browser.open(file);
    print(Json.object().put("path", file.toString()).put("opened", opened), file.toString());
    if (!noOpen && !opened) {
      err().println("no browser could be started here; open that file in one");
    }
  }
}
