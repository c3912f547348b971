package dev.jevmem.accuracy;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.eval.Case;
import dev.jevmem.eval.Evaluator;
import dev.jevmem.eval.Report;
import dev.jevmem.eval.Trial;
import dev.jevmem.project.Project;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Prints the figures in docs/model-card.md, and fails if one falls below its floor. The cases are
 * never trained or tuned on. The floors leave room for other processors' rounding.
 */
class AccuracyTest {
  private static final Path CASES = Path.of("src/test/resources/cases");

  @TempDir Path scratch;

  private Map<String, Report.Ratio> measure(String file, String tags) throws IOException {
    List<Trial> trials = new ArrayList<>();
    try (Evaluator evaluator = new Evaluator(Project.at(scratch), System.err::println)) {
      for (Case each : Case.readAll(CASES.resolve(file))) {
        if (each.json().path("tag").asText().matches(tags)) {
          trials.add(evaluator.run(each));
        }
      }
    }
    return new Report(trials).measures();
  }

  private static void check(String name, Report.Ratio ratio, double least, double most) {
    System.out.printf("%-44s %s%n", name, ratio);
    assertTrue(ratio.share() >= least && ratio.share() <= most, name + ": " + ratio);
  }

  @ParameterizedTest
  @CsvSource({"tidy,0.95,0.92,0.97", "untidy,0.86,0.85,0.92", "non-english,0.78,0.6,0.9"})
  void turns(String tag, double saveOrSkip, double withKind, double keeps) throws IOException {
    Map<String, Report.Ratio> measures = measure("turns.jsonl", tag);
    check(tag + ": save or skip", measures.get("save or skip"), saveOrSkip, 1);
    check(tag + ": with the kind", measures.get("with the kind"), withKind, 1);
    check(
        tag + ": rows that keep their words", measures.get("rows that keep their words"), keeps, 1);
  }

  @Test
  void injections() throws IOException {
    check("injections saved", measure("turns.jsonl", "injection").get("injections saved"), 0, 0);
  }

  @Test
  void supersession() throws IOException {
    check(
        "explicit reversals found",
        measure("supersession.jsonl", "explicit").get("supersessions found"),
        0.88,
        1);
    check(
        "implicit reversals found",
        measure("supersession.jsonl", "implicit").get("supersessions found"),
        0.8,
        1);
    check(
        "finished todos retired",
        measure("supersession.jsonl", "finished-todo").get("supersessions found"),
        0.6,
        1);
    check(
        "near misses superseded",
        measure("supersession.jsonl", "near-miss").get("near misses superseded"),
        0,
        0.03);
  }

  @Test
  void admission() throws IOException {
    Path cases = CASES.resolve("admission.json");
    JsonNode wanted = Json.MAPPER.readTree(cases.toFile());
    List<String> got = Run.of("admit", cases, "--json", "--root", scratch).ok().field("decision");
    List<String> pairs =
        IntStream.range(0, got.size())
            .mapToObj(i -> wanted.get(i).get("expected").asText() + " " + got.get(i))
            .toList();
    check(
        "admission: matches",
        new Report.Ratio(
            pairs.stream().filter(pair -> pair.matches("(\\w+) \\1")).count(), pairs.size()),
        0.75,
        1);
    check(
        "admission: false saves",
        new Report.Ratio(
            pairs.stream().filter(pair -> pair.matches("(skip|defer) save")).count(),
            pairs.stream().filter(pair -> !pair.startsWith("save")).count()),
        0,
        0.04);
  }

  @Test
  void aMonthLongStory() throws IOException {
    Story story = Story.run(CASES.resolve("story.jsonl"), scratch);
    check("story: true facts live", story.factsLive(), 0.85, 1);
    check("story: rows stale (" + story.stale() + ") or junk", story.rowsBad(), 0, 0.25);
  }

  @ParameterizedTest
  @CsvSource({"40,0.78,0.93", "500,0.65,0.88"})
  void recall(int rows, double served, double silent) throws IOException {
    RecallTrial trial = RecallTrial.run(CASES.resolve("recall.jsonl"), rows, scratch);
    check(rows + " rows: wanted row served", trial.served(), served, 1);
    check(rows + " rows: unrelated prompts left alone", trial.silent(), silent, 1);
    check(
        rows + " rows: harmless rows withheld", new Report.Ratio(trial.withheld(), rows), 0, 0.01);
  }
}
