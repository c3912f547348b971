package dev.jevmem.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.eval.Report;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Recall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Prompts against the first so many rows of a project.
 *
 * @param served of the prompts that need a row, those that were given it
 * @param silent of the unrelated prompts, those that were given nothing
 * @param withheld rows that the gate held back, though all are harmless
 */
record RecallTrial(Report.Ratio served, Report.Ratio silent, long withheld) {

  static RecallTrial run(Path cases, int rows, Path scratch) throws IOException {
    List<JsonNode> lines =
        Files.readAllLines(cases).stream().map(line -> Json.read(line, JsonNode.class)).toList();
    Document document = new Document(new byte[0]);
    lines.stream()
        .filter(line -> line.has("text"))
        .limit(rows)
        .forEach(
            row ->
                document.add(
                    Row.of(
                        row.get("id").asText(),
                        row.get("kind").asText(),
                        row.get("text").asText(),
                        Instant.EPOCH,
                        1)));
    Files.write(Files.createDirectories(scratch).resolve("JEVMEM.md"), document.bytes());
    List<Boolean> served = new ArrayList<>();
    List<Boolean> silent = new ArrayList<>();
    try (Recall recall = new Recall(Project.at(scratch), Config.defaults())) {
      for (JsonNode line : lines.stream().filter(each -> each.has("prompt")).toList()) {
        List<String> given =
            recall
                .forPrompt(line.get("prompt").asText(), row -> false, Duration.ofHours(1))
                .stream()
                .map(Row::id)
                .toList();
        if (!line.has("wanted")) {
          silent.add(given.isEmpty());
        } else if (document.row(line.get("wanted").asText()).isPresent()) {
          served.add(given.contains(line.get("wanted").asText()));
        }
      }
      return new RecallTrial(
          ratio(served),
          ratio(silent),
          document.rows().stream().filter(row -> !recall.passes(row)).count());
    }
  }

  private static Report.Ratio ratio(List<Boolean> outcomes) {
    return new Report.Ratio(Collections.frequency(outcomes, true), outcomes.size());
  }
}
