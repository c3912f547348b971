package dev.jevmem.cli;

import dev.jevmem.recall.Hit;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "search",
    aliases = "hunt",
    description = "Rank the live rows by meaning and by words.")
final class SearchCommand extends ProjectCommand {
  @Parameters(arity = "1..*", paramLabel = "QUERY")
  List<String> words;

  @Option(names = "--limit", paramLabel = "N", description = "At most this many rows. Default: 10.")
  int limit = 10;

  @Override
  void run() throws IOException {
    String query = String.join(" ", words);
    if (limit < 1 || query.isBlank()) {
      throw usage(limit < 1 ? "--limit must be 1 or more" : "the query is empty");
    }
    withSearches(searches -> show(searches.rows().search(query, limit)));
  }

  private void show(List<Hit> hits) {
    for (Hit hit : hits) {
      print(
          Shapes.json(hit.row()).put("score", hit.rounded()),
          String.format(
              Locale.ROOT, "%.2f  %s  %s", hit.score(), hit.row().id(), Shapes.text(hit.row())));
    }
    if (hits.isEmpty() && !json) {
      out().println("no memories match");
    }
  }
}
