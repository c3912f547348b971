package dev.jevmem.context;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Label;
import dev.jevmem.drawer.Lines;
import dev.jevmem.drawer.Original;
import dev.jevmem.drawer.Range;
import dev.jevmem.project.Config;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Moves a conversation's old tool results to the drawer, in place of a summary. */
final class Compaction {
  private Compaction() {}

  private record Move(String call, String label, Drawer.Entry entry) {}

  /** The label for each result that was moved, by its call's id; none if that cuts too little. */
  static Map<String, String> labels(Session session, JsonNode request, ScrubbedAhead scrubbed)
      throws IOException {
    // Messages carry no times, so any of them might be from a pause.
    if (session.wasPausedSince(Instant.ofEpochMilli(request.path("startedAt").asLong()))) {
      return Map.of();
    }
    Dialogue dialogue = new Dialogue(request);
    List<Move> moves = moves(dialogue, scrubbed);
    long saving = moves.stream().mapToLong(move -> move.entry().charactersSaved()).sum();
    if (moves.isEmpty()
        || saving < dialogue.characters() * session.config().number("/context/cutMin")) {
      return Map.of();
    }
    session.save(moves.stream().map(Move::entry).toList());
    return moves.stream()
        .collect(Collectors.toMap(Move::call, Move::label, (first, again) -> first));
  }

  /** A compaction that nobody sees, so that the first real one finds its code compiled. */
  static void rehearse(Config config) throws IOException {
    ObjectNode request = Json.object();
    for (int call = 0; call < 40; call++) {
      request
          .withArray("messages")
          .addObject()
          .withArray("results")
          .addObject()
          .put("text", "1\tsome output_line\n".repeat(100));
    }
    try (Drawer drawer = Drawer.scratch(config)) {
      drawer.save(
          moves(new Dialogue(request), new ScrubbedAhead()).stream().map(Move::entry).toList());
    }
  }

  private static List<Move> moves(Dialogue dialogue, ScrubbedAhead scrubbed) {
    return dialogue.unused().parallelStream()
        .map(output -> move(output, scrubbed.of(output.text())))
        .filter(move -> move.entry().original().isKeptWhole())
        .toList();
  }

  private static Move move(Dialogue.Output output, Original original) {
    String id = Drawer.newId();
    String label =
        new Label(
                id,
                new Range(1, new Lines(output.text()).count()),
                output.failed() ? "an old error" : "an old result")
            .full();
    return new Move(
        output.call(),
        label,
        new Drawer.Entry(
            id,
            Switch.COMPACT.key(),
            output.tool() + " " + output.subject(),
            original,
            output.text().length() - label.length()));
  }
}
