package dev.jevmem.transcript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logs are forked, moved, compressed and rewritten. Each turn must still count once. */
class CopiesTest extends ProjectTest {

  private Log fork() {
    return new Log(Times.now().minusSeconds(60))
        .meta("b", root, "forked_from_id", "a")
        .meta("a", root);
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void aForkRepeatsItsParentWithNewTimes(boolean parentFirst, boolean uuids) throws IOException {
    Object one = uuids ? UUID.randomUUID() : 1;
    Log parent = thread("a").turn(one, SQLITE, "Done.");
    Log fork = fork().turn(one, SQLITE, "Done.").turn(uuids ? UUID.randomUUID() : 2, RULE, "Done.");
    (parentFirst ? parent : fork).appendTo(log(parentFirst ? "a" : "b"));
    List<String> all = new ArrayList<>(taken());
    (parentFirst ? fork : parent).appendTo(log(parentFirst ? "b" : "a"));
    all.addAll(taken());
    all.addAll(taken("--replay"));
    assertEquals(List.of(SQLITE, RULE), all);
  }

  @Test
  void aForkOfADeletedThreadIsStillACopy() throws IOException {
    thread("a").user(SQLITE).agent("Done.").appendTo(log("a"));
    assertEquals(List.of(SQLITE), taken());
    Files.delete(log("a"));
    fork().user(SQLITE).agent("Done.").user(RULE).agent("Done.").appendTo(log("b"));
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void aForkDoesNotMakeOldTurnsNew() throws IOException {
    new Log(Times.now().minus(Duration.ofDays(9)))
        .meta("a", root)
        .user(SQLITE)
        .agent("Done.")
        .appendTo(log("a"));
    fork().user(SQLITE).agent("Done.").user(RULE).agent("Done.").appendTo(log("b"));
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void threadsThatShareShortTurnIdsAreApart() throws IOException {
    thread("a").turn(1, "yes", "Done.").turn(2, "yes", "Done.").appendTo(log("a"));
    thread("b").turn(1, "yes", "Done.").appendTo(log("b"));
    assertEquals(List.of("yes", "yes", "yes"), taken());
  }

  @Test
  void archivingMovesTheFile() throws IOException {
    Log log = thread("a").turn(SQLITE);
    log.appendTo(log("a"));
    assertEquals(List.of(SQLITE), taken());
    log.turn(RULE).appendTo(log("a"));
    Path archived =
        Files.move(
            log("a"),
            Files.createDirectory(codex.resolve("archived_sessions"))
                .resolve(log("a").getFileName()));
    assertEquals(List.of(RULE), taken());
    Files.move(archived, log("a"));
    assertEquals(List.of(), taken());
  }

  @Test
  void aColdLogIsCompressedAndLaterResumed() throws IOException {
    Log log = thread("a").turn(SQLITE);
    byte[] plain = log.take();
    Files.createDirectories(log("a").getParent());
    try (OutputStream out =
        new ZstdOutputStream(Files.newOutputStream(Path.of(log("a") + ".zst")))) {
      out.write(plain);
    }
    assertEquals(List.of(SQLITE), taken());
    Files.write(log("a"), plain);
    log.turn(RULE).appendTo(log("a"));
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void aDamagedArchiveIsReportedAndHoldsNothingUp() throws IOException {
    Log.append(
        Path.of(log("a") + ".zst"),
        "not compressed at all, and long enough to be looked at".getBytes(UTF_8));
    thread("b").turn(RULE).appendTo(log("b"));
    Run run = observe().ok();
    assertEquals(List.of(RULE), run.field("user"));
    assertTrue(run.err().contains("cannot be read"), run.err());
  }

  @Test
  void oneThreadSpansFilesAndOrdinalsRepeat() throws IOException {
    Log first = thread("a").turn(1, SQLITE, "Done.");
    Files.writeString(
        first.appendTo(log("a")), Files.readString(log("a")).replace("Z\",", "Z\",\"ordinal\":2,"));
    first
        .meta("a", root, "history_base", Map.of("thread_id", "a", "end_ordinal_exclusive", 5))
        .turn(2, RULE, "Done.")
        .appendTo(log("a_b"));
    Files.writeString(
        log("a_b"), Files.readString(log("a_b")).replace("Z\",", "Z\",\"ordinal\":5,"));
    assertEquals(List.of("complete", "complete"), observe().ok().field("status"));
  }

  @Test
  void aMigrationThatDropsATurnTakesItsRowBack() throws IOException {
    Log log = thread("a").turn(SQLITE);
    String kept = new String(log.take(), UTF_8);
    Log.append(log("a"), kept.getBytes(UTF_8));
    log.turn(POSTGRES).appendTo(log("a"));
    taken();
    assertLive("Postgres");
    Files.writeString(log("a"), kept.replace("Z\",", "Z\",\"ordinal\":1,"));
    taken();
    assertLive("use SQLite");
  }
}
