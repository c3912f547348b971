package dev.jevmem.tail;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSurveyTest extends ProjectTest {
  /** Records are padded so that the one in our folder falls at any place around a window's end. */
  @ParameterizedTest
  @ValueSource(strings = {"\"turn_context\"", "\"cwd\""})
  void oneRecordInOurFolderIsAlwaysNoticed(String marker) throws IOException {
    FolderSurvey survey = new FolderSurvey(marker, true);
    Random random = new Random(8);
    Path path = temp.resolve("log");
    for (int i = 0; i < 400; i++) {
      int padding =
          i % 2 == 0 ? (256 << 10) - 2400 + random.nextInt(2500) : random.nextInt(600_000);
      boolean ours = i % 5 > 0;
      Log log = new Log().meta("a", "/theirs").raw("x".repeat(padding) + "\n");
      log.record("turn_context", Map.of("cwd", ours ? "C:\\ours é" : "/theirs"));
      Files.write(path, log.raw("y".repeat(random.nextInt(3) * 2000)).take());
      List<String> seen = new ArrayList<>();
      assertEquals(
          !ours,
          survey.isAll(
              LogFile.at(path).orElseThrow(),
              folder -> seen.add(folder) && folder.equals("/theirs")),
          "padding " + padding);
      assertEquals(ours, seen.contains("C:\\ours é"));
    }
  }

  @Test
  void aConversationThatMovesHereLaterIsRead() throws IOException {
    Log log = new Log().meta("a", temp.resolve("elsewhere")).turn(SQLITE);
    log.appendTo(log("a"));
    assertEquals(List.of(), taken());
    log.start(UUID.randomUUID())
        .record("turn_context", Map.of("cwd", root.toString()))
        .user(RULE)
        .agent("Done.")
        .done();
    log.appendTo(log("a"));
    assertEquals(List.of(RULE), taken());
  }
}
