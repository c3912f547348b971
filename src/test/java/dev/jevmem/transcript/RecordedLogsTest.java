package dev.jevmem.transcript;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Log trees that the real Codex wrote, each with the turns that it must give. */
class RecordedLogsTest extends ProjectTest {
  private static final Path SHARED = Path.of("../shared/codex-logs");

  @TestFactory
  Stream<DynamicTest> shippedTrees() {
    return trees(Path.of("fixtures/codex-logs"));
  }

  @TestFactory
  Stream<DynamicTest> sharedTrees() {
    assumeTrue(Files.isDirectory(SHARED), SHARED + " is absent");
    return trees(SHARED);
  }

  private Stream<DynamicTest> trees(Path folder) {
    return Stream.of(folder.toFile().listFiles(File::isDirectory))
        .sorted()
        .map(tree -> dynamicTest(tree.getName(), () -> check(tree.toPath())));
  }

  private void check(Path tree) throws IOException {
    JsonNode expected = Json.MAPPER.readTree(tree.resolve("expected.json").toFile());
    String folder = expected.get("cwd").asText();
    List<String> wanted =
        expected
            .get("turns")
            .valueStream()
            .filter(turn -> (turn.path("cwd").asText(folder) + "/").startsWith(folder + "/"))
            .map(RecordedLogsTest::summary)
            .toList();
    root = Files.createTempDirectory(temp, "project");
    codex = tree;
    List<Object> flags = new ArrayList<>(List.of("--replay", "--alias", folder));
    if (tree.getFileName().toString().startsWith("0.20")) {
      flags.addAll(
          List.of(
              "--log",
              FileUtils.listFiles(tree.toFile(), new String[] {"jsonl"}, true).iterator().next()));
    }
    Run run = observe(flags.toArray()).ok();
    assertEquals(wanted, run.json().stream().map(RecordedLogsTest::summary).toList());
    assertFalse(run.err().contains("warning"), run.err());
    assertEquals(List.of(), taken(flags.toArray()), "a second replay");

    if (Files.isDirectory(tree.resolve("before"))) {
      List<String> direct = live();
      root = Files.createTempDirectory(temp, "project");
      codex = tree.resolve("before");
      List<JsonNode> both = new ArrayList<>(observe(flags.toArray()).ok().json());
      codex = tree;
      both.addAll(observe(flags.toArray()).ok().json());
      assertEquals(
          wanted,
          both.stream()
              .map(RecordedLogsTest::summary)
              .filter(turn -> !turn.endsWith("rolled_back"))
              .toList());
      assertEquals(direct, live());
    }
  }

  private static String summary(JsonNode turn) {
    return turn.get("user").asText()
        + " / "
        + turn.get("assistant")
        + " / "
        + turn.path("status").asText("complete");
  }
}
