package dev.jevmem.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.agent.HistoryShapes;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.capture.Workspace;
import dev.jevmem.history.Found;
import dev.jevmem.history.History;
import dev.jevmem.history.Index;
import dev.jevmem.history.Purge;
import dev.jevmem.history.Said;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.recall.Conversation;
import dev.jevmem.view.Page;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Find the original exchanges, by words and by meaning.")
final class HistoryCommand extends ProjectCommand {
  private static final int EXCERPT_CHARS = 260;
  private static final int NEIGHBOUR_CHARS = 90;
  private static final int SHOWN_NEIGHBOUR_CHARS = 400;
  private static final Pattern CONTROL =
      Pattern.compile("[\\p{Cc}\\u202a-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

  @Parameters(
      paramLabel = "QUERY",
      description = "Plain text. Quotes and operators mean nothing special.")
  List<String> words = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "At most this many exchanges. Default: 10.")
  int limit = 10;

  @Option(
      names = "--since",
      paramLabel = "DATE",
      description = "Only from this date or time on, such as 2026-09-01.")
  @Nullable String since;

  @Option(
      names = "--show",
      paramLabel = "TURN",
      description = "Print one exchange whole. A row's id, or `last`, does too.")
  @Nullable String show;

  @Option(names = "--reindex", description = "Finish the index now, rather than in the background.")
  boolean reindex;

  @Option(
      names = "--purge",
      paramLabel = "TURN",
      description = "Erase this turn's whole conversation, for good. A conversation's id does too.")
  @Nullable String purge;

  @Option(names = "--colour", hidden = true)
  boolean colour = Boolean.getBoolean("jevmem.colour");

  @Override
  void run() throws IOException {
    String query = String.join(" ", words);
    Optional<String> flag =
        words.stream().filter(word -> word.matches("--[\\w-]+(=\\S*)?")).findFirst();
    if (flag.isPresent() && !spec.commandLine().getParseResult().originalArgs().contains("--")) {
      throw usage("unknown option " + flag.get() + "; to search for it, put -- before it");
    } else if (Stream.of(!query.isBlank(), show != null, reindex, purge != null)
            .filter(given -> given)
            .count()
        != 1) {
      throw usage("give a query, or one of --show, --reindex and --purge");
    } else if (purge != null) {
      purge(purge.strip());
      return;
    }
    withSearches(
        searches -> {
          History history = searches.history();
          if (show != null) {
            show(history, history.find(show));
          } else if (reindex) {
            reindex(history.index());
          } else {
            search(history, query);
          }
        });
  }

  private void search(History history, String query) throws IOException {
    if (limit < 1) {
      throw usage("--limit must be 1 or more");
    }
    Instant oldest = Times.since(since).orElseThrow(() -> usage(BAD_SINCE));
    List<Found> all =
        history.search(query, oldest, limit, warning -> err().println("warning: " + warning));
    String open = colour && !json ? "\u001b[1;33m" : "«";
    String close = colour && !json ? "\u001b[0m" : "»";
    for (Found found : all) {
      ObjectNode frame = whole(history, found.said(), NEIGHBOUR_CHARS).put("score", found.score());
      String message = found.excerpt(found.said().message(), EXCERPT_CHARS, open, close);
      String reply = found.excerpt(found.said().reply(), EXCERPT_CHARS, open, close);
      frame.putObject("highlights").put("user", message).put("assistant", reply);
      print(
          frame,
          text(frame, "  you:    " + message + (reply.isEmpty() ? "" : "\n  agent:  " + reply)));
    }
    if (all.isEmpty() && !json) {
      out()
          .println(
              history.index().size() > 0
                  ? "no exchange matches"
                  : "no history yet; `jevmem observe --replay --once` takes past conversations");
    }
    int unembedded = history.index().unembedded();
    if (unembedded > 0) {
      err()
          .println(
              "note: "
                  + unembedded
                  + " turns match by their words alone until the observer, the daemon or `jevmem history --reindex` has embedded them");
    }
  }

  private void show(History history, Said said) throws IOException {
    ObjectNode frame = whole(history, said, SHOWN_NEIGHBOUR_CHARS);
    String both =
        "\nyou:\n"
            + said.message()
            + "\n\nagent:\n"
            + (said.reply().isEmpty() ? "(no answer)" : said.reply())
            + "\n";
    print(frame, text(frame, CONTROL.matcher(both).replaceAll("")));
  }

  private static ObjectNode whole(History history, Said said, int neighbourChars)
      throws IOException {
    ObjectNode json =
        HistoryShapes.frame(history, said, neighbourChars)
            .put("user", said.turn().user())
            .put("assistant", said.turn().assistant());
    return said.turn().answers().isEmpty() ? json : json.putPOJO("answers", said.turn().answers());
  }

  private static String text(JsonNode frame, String exchange) {
    List<String> lines = new ArrayList<>();
    String status = frame.path("status").asText();
    lines.add(
        frame.path("turn").asText()
            + "  "
            + day(frame)
            + " "
            + frame.path("ts").asText().substring(11, 16)
            + " UTC  "
            + frame.path("tool").asText()
            + (status.equals("complete") ? "" : "  " + status.replace('_', ' ')));
    neighbour(frame.path("before"), "  before: ").ifPresent(lines::add);
    lines.add(exchange);
    neighbour(frame.path("after"), "  after:  ").ifPresent(lines::add);
    for (JsonNode reversal : frame.path("reversed")) {
      JsonNode by = reversal.path("by");
      String turn =
          by.hasNonNull("turn")
              ? "turn " + by.path("turn").asText()
              : "row " + by.path("id").asText();
      lines.add(
          by.isMissingNode()
              ? "  NO LONGER HOLDS: row "
                  + reversal.path("row").asText()
                  + " is "
                  + reversal.path("state").asText()
              : "  REVERSED on " + day(by) + " by " + turn + ": " + by.path("text").asText());
      if (reversal.has("now")) {
        lines.add(
            "  now, since " + day(reversal.path("now")) + ": " + reversal.at("/now/text").asText());
      }
    }
    return String.join("\n", lines) + "\n";
  }

  private static String day(JsonNode json) {
    return json.path("ts").asText().substring(0, 10);
  }

  private static Optional<String> neighbour(JsonNode json, String lead) {
    return json.isMissingNode()
        ? Optional.empty()
        : Optional.of(lead + json.path("user").asText() + "  (" + json.path("turn").asText() + ")");
  }

  private void reindex(Index index) throws IOException {
    index.readWords();
    int total = index.unembedded();
    ProgressBar bar = new ProgressBar(err());
    index.embedAll(left -> bar.show("turns", total - left, total));
    bar.clear();
    print(
        Json.object().put("turns", index.size()).put("embedded", total),
        index.size() + " turns are indexed; " + total + " were embedded now");
  }

  private void purge(String id) throws IOException {
    if (id.isEmpty()) {
      throw usage("--purge needs an id");
    }
    try (Workspace workspace = Workspace.open(project())) {
      workspace.exclusively(
          () -> {
            Purge purged = Purge.of(id, workspace.state().database());
            Files.deleteIfExists(Page.usualFile(workspace.project()));
            new Conversation(workspace.project(), purged.conversation()).setTask(List.of());
            Document memory = workspace.memory().read();
            List<String> rows =
                purged.rows().stream().filter(row -> memory.row(row).isPresent()).toList();
            print(
                Json.object()
                    .put("conversation", purged.conversation())
                    .put("turns", purged.turns())
                    .putPOJO("rows", rows),
                "purged "
                    + purged.turns()
                    + " turns of conversation "
                    + RowFormat.oneLine(purged.conversation())
                    + "; the agent's own log and the drawer are untouched"
                    + (rows.isEmpty()
                        ? ""
                        : "\nits rows stay in "
                            + workspace.config().memoryFile()
                            + " until you delete their lines: "
                            + String.join(", ", rows)));
          });
    }
  }
}
