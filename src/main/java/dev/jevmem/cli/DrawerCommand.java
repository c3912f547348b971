package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Excerpt;
import dev.jevmem.drawer.Range;
import dev.jevmem.drawer.Tokens;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.state.Damaged;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "drawer",
    description = "Get back tool output that was set aside.",
    customSynopsis = {
      "jevmem drawer search QUERY [--id ID] [--budget TOKENS]",
      "       jevmem drawer show ID [--lines A-B]",
      "       jevmem drawer clean [--older-than DAYS]"
    })
final class DrawerCommand extends ProjectCommand {
  @Parameters(index = "0", paramLabel = "ACTION", description = "search, show or clean.")
  String action;

  @Parameters(index = "1..*", paramLabel = "QUERY|ID", description = "What to search for or show.")
  List<String> words = new ArrayList<>();

  @Option(names = "--id", paramLabel = "ID", description = "Search only this output.")
  @Nullable String id;

  @Option(
      names = "--budget",
      paramLabel = "TOKENS",
      description = "The most that a search prints. Default: 2000.")
  int budget = 2000;

  @Option(names = "--lines", paramLabel = "A-B", description = "Show only these lines.")
  @Nullable String lines;

  @Option(
      names = "--older-than",
      paramLabel = "DAYS",
      description = "Clean only outputs this old. Default: all.")
  double days;

  @Override
  void run() throws IOException {
    Project project = project();
    try (Drawer drawer = Drawer.openIfThere(project, Config.load(project))) {
      switch (action.toLowerCase(Locale.ROOT)) {
        case "search" -> search(drawer);
        case "show" -> show(drawer);
        case "clean" -> clean(drawer);
        default -> throw usage("'" + action + "' is not an action; use search, show or clean");
      }
    } catch (Damaged e) {
      if (!Drawer.exists(project)) {
        err()
            .println(
                "warning: the drawer was damaged and has been set aside in .jevmem/; its outputs can no longer be fetched");
      }
      throw e;
    }
  }

  private void search(Drawer drawer) throws IOException {
    if (budget < 1) {
      throw usage("--budget must be 1 or more");
    } else if (lines != null) {
      throw usage("--lines goes with show; narrow a search with --id");
    }
    List<Excerpt> found = drawer.search(text(words), id, Tokens.characters(budget));
    for (Excerpt excerpt : found) {
      String heading =
          "== id %s, lines %s of %s: %s\n"
              .formatted(
                  excerpt.id(),
                  new Range(excerpt.from(), excerpt.to()),
                  excerpt.total(),
                  excerpt.title());
      print(Json.MAPPER.valueToTree(excerpt), heading + excerpt.text().replaceFirst("\n\\z", ""));
    }
    if (found.isEmpty() && !json) {
      out().println("nothing set aside matches");
    }
  }

  private void show(Drawer drawer) throws IOException {
    if (words.size() != 1) {
      throw usage("give the id from one label");
    }
    Excerpt excerpt = drawer.show(words.get(0), range(), 0, Integer.MAX_VALUE).excerpt();
    out().print(json ? Json.write(excerpt) + "\n" : excerpt.text());
  }

  private Range range() {
    try {
      return lines == null ? Range.ALL : Range.parse(lines);
    } catch (Failure e) {
      throw usage(Failure.describe(e));
    }
  }

  private void clean(Drawer drawer) throws IOException {
    if (!words.isEmpty() || id != null || lines != null || !(days >= 0)) {
      throw usage("clean takes only --older-than, with 0 or more days");
    }
    Drawer.Amount removed = drawer.clean(days);
    print(
        Json.object().put("removed", removed.outputs()).put("bytes", removed.bytes()),
        "removed " + removed.outputs() + " outputs (" + removed.bytes() + " bytes)");
  }
}
