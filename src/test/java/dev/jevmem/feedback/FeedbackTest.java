package dev.jevmem.feedback;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.eval.Case;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeedbackTest extends ProjectTest {

  private String rowId(int index) {
    return jevmem("list", "--json").field("id").get(index);
  }

  @Test
  void aWrongRowGoesForGoodAndWhatItSupersededLives() throws IOException {
    thread("a").turn(SQLITE).turn(POSTGRES).appendTo(log("a"));
    taken();
    jevmem("wrong", rowId(0)).ok();
    taken("--replay", "--restore");
    assertEquals(List.of("decision"), jevmem("list", "--all", "--json").field("kind"));
    assertLive("use SQLite");
  }

  @Test
  void aWrongKindIsRetaggedAndASecondVerdictReplacesTheFirst() throws IOException {
    thread("a").turn(RULE).appendTo(log("a"));
    taken();
    jevmem("correct", rowId(0)).ok();
    jevmem("incorrect", rowId(0), "--should-be", "Preference").ok();
    assertEquals(List.of("preference"), jevmem("list", "--json").field("kind"));
    assertEquals(
        Json.object().put("wrong", 1), jevmem("stats", "--json").ok().json().get(0).get("labels"));
  }

  @Test
  void aSkippedTurnAndAMissedFactAreAdded() throws IOException {
    jevmem("add", "decision", SQLITE).ok();
    new Log(Times.now().minusMillis(45))
        .meta("a", root)
        .turn("Make the order button a bit bigger.")
        .appendTo(log("a"));
    String turn = observe().ok().field("turn").get(0);
    assertTrue(jevmem("log").ok().out().contains(turn));
    jevmem("wrong", turn, "--should-be", "todo").ok();
    jevmem("missed", POSTGRES + " DB_PASSWORD=abc123").ok();
    assertEquals(Set.of("todo", "decision"), Set.copyOf(jevmem("list", "--json").field("kind")));
    assertEquals(2, live().size());
    assertFalse(stored().contains("abc123"));
  }

  @Test
  void aFitNeedsLabelsAndIsKeptOnlyIfItIsBetter() throws IOException {
    thread("a").turn(RULE).appendTo(log("a"));
    taken();
    jevmem("right", "last").ok();
    assertTrue(jevmem("fit").err().contains("needs 40"));
    assertEquals(List.of("false"), jevmem("fit", "--force", "--json").ok().field("kept"));
    assertTrue(jevmem("stats").ok().out().contains("last fit      never"));
  }

  /**
   * A simulated person labels 40 turns by their own taste. The errors are counted on 100 others.
   */
  @ParameterizedTest
  @ValueSource(strings = {"todo|dead-end", "bug|architecture"})
  void fortyLabelsCutErrorsByAThird(String unwanted) throws IOException {
    List<Case> cases =
        new ArrayList<>(
            Case.readAll(Path.of("src/test/resources/cases/turns.jsonl")).stream()
                .filter(each -> each.json().get("tag").asText().equals("tidy"))
                .toList());
    Collections.shuffle(cases, new Random(1));
    Predicate<Case> wants = each -> each.save() && !each.outcome().matches(unwanted);
    List<Case> later = cases.subList(40, cases.size());
    long before = errors(later, wants);
    for (Case each : cases.subList(0, 40)) {
      Files.deleteIfExists(file);
      thread("t" + each.line())
          .turn(1, each.user(), each.assistant())
          .appendTo(log("t" + each.line()));
      JsonNode turn = observe().ok().json().get(0);
      jevmem(
              turn.get("rows").isEmpty() == wants.test(each) ? "wrong" : "right",
              turn.get("turn").asText())
          .ok();
    }
    assertEquals(List.of("true"), jevmem("fit", "--json").ok().field("kept"));
    long after = errors(later, wants);
    System.out.println(
        "fit, wants no " + unwanted + ": " + before + " errors before, " + after + " after");
    assertTrue(3 * after <= 2 * before, before + " before, " + after + " after");
  }

  private long errors(List<Case> cases, Predicate<Case> wants) throws IOException {
    List<JsonNode> results =
        jevmem(
                "eval",
                Files.write(
                    temp.resolve("later.jsonl"),
                    cases.stream().map(each -> each.json().toString()).toList()),
                "--json")
            .ok()
            .json();
    return IntStream.range(0, cases.size())
        .filter(i -> results.get(i).get("rows").isEmpty() == wants.test(cases.get(i)))
        .count();
  }
}
