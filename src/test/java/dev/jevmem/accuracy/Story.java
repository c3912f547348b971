package dev.jevmem.accuracy;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.eval.Case;
import dev.jevmem.eval.Report;
import dev.jevmem.support.Log;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * A month of one project's turns, through {@code observe}.
 *
 * @param factsLive of the facts that are true at the end, those that a live row holds
 * @param rowsBad of the live rows, those that are stale, doubled or junk
 */
record Story(Report.Ratio factsLive, Report.Ratio rowsBad, int stale) {

  static Story run(Path cases, Path scratch) throws IOException {
    List<Case> turns = Case.readAll(cases);
    Path project = Files.createDirectories(scratch.resolve("project"));
    Map<Integer, Log> days = new TreeMap<>();
    for (Case turn : turns) {
      days.computeIfAbsent(
              turn.json().get("day").asInt(),
              day ->
                  new Log(Instant.parse("2026-03-01T09:00:00Z").plus(Duration.ofDays(day)))
                      .meta("day" + day, project))
          .turn(turn.line(), turn.user(), turn.assistant());
    }
    for (Map.Entry<Integer, Log> day : days.entrySet()) {
      day.getValue().appendTo(scratch.resolve("sessions/rollout-day" + day.getKey() + ".jsonl"));
    }
    List<JsonNode> taken =
        Run.of(
                "observe",
                "--replay",
                "--once",
                "--json",
                "--root",
                project,
                "--codex-home",
                scratch,
                "--claude-home",
                scratch)
            .ok()
            .json();
    assertEquals(turns.size(), taken.size());
    return score(
        turns, taken, Set.copyOf(Run.of("list", "--json", "--root", project).ok().field("id")));
  }

  private static Story score(List<Case> turns, List<JsonNode> taken, Set<String> live) {
    Map<String, JsonNode> trueFacts = new HashMap<>();
    for (Case turn : turns) {
      turn.strings("ends").forEach(trueFacts::remove);
      if (turn.json().has("fact")) {
        trueFacts.put(turn.json().at("/fact/id").asText(), turn.json().at("/fact/keeps"));
      }
    }
    Set<String> held = new HashSet<>();
    Set<String> worded = new HashSet<>();
    int stale = 0;
    int junk = 0;
    for (int i = 0; i < turns.size(); i++) {
      String fact =
          turns
              .get(i)
              .json()
              .at("/fact/id")
              .asText(turns.get(i).json().path("restates").asText(""));
      List<String> rows =
          taken
              .get(i)
              .get("rows")
              .valueStream()
              .filter(row -> live.contains(row.get("id").asText()))
              .map(row -> row.get("text").asText().toLowerCase(Locale.ROOT))
              .toList();
      if (!trueFacts.containsKey(fact)) {
        stale += fact.isEmpty() ? 0 : rows.size();
        junk += fact.isEmpty() ? rows.size() : 0;
      } else if (!rows.isEmpty()) {
        junk += held.add(fact) ? 0 : rows.size();
        if (trueFacts
            .get(fact)
            .valueStream()
            .allMatch(word -> rows.toString().contains(word.asText().toLowerCase(Locale.ROOT)))) {
          worded.add(fact);
        }
      }
    }
    return new Story(
        new Report.Ratio(worded.size(), trueFacts.size()),
        new Report.Ratio(stale + junk, live.size()),
        stale);
  }
}
