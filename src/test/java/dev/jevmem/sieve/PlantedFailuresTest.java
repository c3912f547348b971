package dev.jevmem.sieve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Puts failures at random places in real passing runs. */
class PlantedFailuresTest {
  /**
   * A runner's failure, which goes before a line that matches {@code place}. At PRINTED, after the
   * given indentation, the test prints a stretch of some passing run, which may be this very one.
   */
  private record Plant(String recording, String place, String failure) {}

  private static final List<Plant> PLANTS =
      List.of(
          new Plant(
              "go-v",
              "=== RUN +\\w+",
              "=== RUN   TestBroken\nPRINTED\n--- FAIL: TestBroken (0.00s)"),
          new Plant(
              "maven",
              "\\[INFO] Running .*",
              "[INFO] Running shop.BrokenTest\nPRINTED\n[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0,"
                  + " Time elapsed: 0.1 s <<< FAILURE! -- in shop.BrokenTest"),
          new Plant(
              "cargo-test",
              "test .* ok",
              "failures:\n\n---- broken stdout ----\nPRINTED\ntest result: FAILED. 0 passed; 1 failed"),
          new Plant(
              "pytest-v",
              "tests/.* PASSED.*",
              "===== FAILURES =====\n--- Captured stdout call ---\nPRINTED\n===== 1 failed in 0.10s ====="),
          new Plant(
              "pytest-v-s",
              "tests/.* PASSED",
              "tests/test_a.py::test_broken begun\nPRINTED\nFAILED"),
          new Plant(
              "unittest-v", "test_.* ok", "test_broken (a.B.test_broken) ... begun\nPRINTED\nFAIL"),
          new Plant(
              "jest-verbose", "PASS .*", "FAIL test/broken.test.js\n  ● broken\n\n    PRINTED"),
          new Plant(
              "node-tap",
              "# Subtest.*",
              "# Subtest: broken\nnot ok 9 - broken\n  ---\n    PRINTED\n  ..."),
          new Plant(
              "ctest", " +Start .*", "9/240 Test  #9: broken ....***Failed    0.00 sec\nPRINTED"));

  private static final List<String> TROUBLE =
      List.of(
          "Segmentation fault (core dumped)",
          "src/a.c:3:1: warning: unused variable",
          "Traceback (most recent call last):",
          "java.lang.IllegalStateException: closed",
          "panic: runtime error: index out of range",
          "Killed");

  private final Random random = new Random(7);

  @Test
  void aFailureStaysWithAllThatItPrinted() throws IOException {
    List<Recording> runs = passingRuns();
    for (Plant plant : PLANTS) {
      // Nothing marks the end of a test's output in CTest, so it cannot quote itself.
      List<Recording> sources =
          runs.stream()
              .filter(run -> !plant.recording.equals("ctest") || !run.name().contains("ctest"))
              .toList();
      List<String> passing = Recording.named("first/" + plant.recording + ".pass").lines();
      for (int round = 0; round < 40; round++) {
        List<String> failure = failure(plant, sources.get(random.nextInt(sources.size())));
        int at = random.nextInt(passing.size());
        while (!passing.get(at).matches(plant.place)) {
          at = random.nextInt(passing.size());
        }
        List<String> lines = new ArrayList<>(passing);
        lines.addAll(at, failure);
        BitSet hidden = Recording.hidden(lines, Set.of());
        assertTrue(hidden.get(at, at + failure.size()).isEmpty(), () -> String.join("\n", failure));
      }
    }
  }

  @Test
  void troubleAnywhereStaysWithItsNeighbours() throws IOException {
    for (Recording recording : passingRuns()) {
      for (int round = 0; round < 3; round++) {
        List<String> lines = new ArrayList<>(recording.lines());
        int at = 1 + random.nextInt(lines.size() - 1);
        lines.add(at, TROUBLE.get(random.nextInt(TROUBLE.size())));
        BitSet hidden = Recording.hidden(lines, Set.of());
        assertTrue(hidden.get(at - 1, at + 2).isEmpty(), recording.name() + ":" + at);
        assertFalse(hidden.isEmpty(), recording.name() + ":" + at);
      }
    }
  }

  @Test
  void troubleGluedToALineStays() throws IOException {
    List<String> lost = new ArrayList<>();
    for (Recording recording : passingRuns()) {
      for (String trouble : TROUBLE) {
        List<String> lines = new ArrayList<>(recording.lines());
        int[] places = random.ints(10, 0, lines.size()).distinct().toArray();
        for (int at : places) {
          lines.set(at, lines.get(at) + (random.nextBoolean() ? " " : "") + trouble);
        }
        BitSet hidden = Recording.hidden(lines, Set.of());
        Arrays.stream(places).filter(hidden::get).forEach(at -> lost.add(lines.get(at)));
      }
    }
    assertEquals(List.of(), lost);
  }

  private List<String> failure(Plant plant, Recording source) {
    List<String> failure = new ArrayList<>();
    for (String line : plant.failure.split("\n")) {
      if (!line.endsWith("PRINTED")) {
        failure.add(line);
        continue;
      }
      int length = 1 + random.nextInt(80);
      int from = random.nextInt(source.lines().size() - length);
      source
          .lines()
          .subList(from, from + length)
          .forEach(printed -> failure.add(line.replace("PRINTED", printed)));
    }
    return failure;
  }

  private static List<Recording> passingRuns() throws IOException {
    return Recording.all().stream()
        .filter(recording -> recording.name().endsWith(".pass") && recording.lines().size() > 100)
        .toList();
  }
}
