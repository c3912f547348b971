package dev.jevmem.observe;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ObserveTest extends ProjectTest {

  private static Instant daysAgo(int days) {
    return Times.now().minus(Duration.ofDays(days));
  }

  private void oldLog(String id, int days, String message) throws IOException {
    Files.setLastModifiedTime(
        new Log(daysAgo(days)).meta(id, root).turn(message).appendTo(log(id)),
        FileTime.from(daysAgo(days).plusSeconds(9)));
  }

  @Test
  void oneToolsLogsCanBeReadAlone() throws IOException {
    thread("a").turn(SQLITE).appendTo(log("a"));
    new Transcript(root).turn(RULE).writeTo(home.resolve(".claude/projects/shop/one.jsonl"));
    assertEquals(List.of(SQLITE), taken("--tool", "codex"));
    assertEquals(List.of(RULE), taken("--tool", "claude"));
    assertEquals(2, observe("--tool", "cursor").code());
  }

  @Test
  void aFirstRunStartsADayBackAndSaysWhatIsLeft() throws IOException {
    oldLog("a", 5, SQLITE);
    thread("b").turn(RULE).appendTo(log("b"));
    Run run = observe().ok();
    assertEquals(List.of(RULE), run.field("user"));
    assertTrue(run.err().contains("--replay would also read 1 older log"), run.err());
    assertEquals(List.of(SQLITE), taken("--replay"));
    assertLive("SQLite", "phone");
  }

  @Test
  void aReplayGoesOldestFirstAcrossFiles() throws IOException {
    oldLog("a", 3, POSTGRES);
    oldLog("b", 9, SQLITE);
    oldLog("c", 20, RULE);
    assertEquals(
        List.of(SQLITE, POSTGRES),
        taken("--replay", "--since", daysAgo(10).toString().substring(0, 10)));
    assertLive("Postgres");
  }

  @Test
  void aBackfilledFactArrivesSuperseded() throws IOException {
    oldLog("a", 5, SQLITE);
    thread("b").turn(POSTGRES).appendTo(log("b"));
    taken();
    taken("--replay");
    assertLive("Postgres");
    String backfilled = Files.readString(file);
    root = Files.createDirectory(temp.resolve("fresh"));
    taken("--replay", "--alias", file.getParent());
    assertEquals(backfilled, Files.readString(root.resolve("JEVMEM.md")));
  }

  @Test
  void aDryRunShowsTheRowsAndWritesNothing() throws IOException {
    Log log = thread("a").turn(SQLITE);
    log.appendTo(log("a"));
    assertEquals(1, observe("--dry-run").ok().json().get(0).get("rows").size());
    assertEquals(0, root.toFile().list().length);
    taken();
    String before = stored();
    log.turn(POSTGRES).appendTo(log("a"));
    assertEquals(List.of(POSTGRES), taken("--dry-run"));
    assertTrue(before.equals(stored()), "the dry run changed a file");
    assertEquals(List.of(POSTGRES), taken());
  }

  @Test
  void anOpenTurnWaitsAndAQuietOneIsTakenAndDoneAgain() throws IOException {
    Log log = thread("a").start(1).user(RULE);
    log.appendTo(log("a"));
    thread("b").turn("hi").appendTo(log("b"));
    assertEquals(List.of("hi"), taken());
    Files.setLastModifiedTime(log("a"), FileTime.from(Times.now().minusSeconds(600)));
    assertEquals(List.of("aborted"), observe().ok().field("status"));
    assertEquals(List.of(), taken());
    assertLive("phone");
    log.agent("The logger masks them now.").done().appendTo(log("a"));
    assertEquals(List.of("complete"), observe().ok().field("status"));
    assertLive("phone");
  }

  @Test
  void aRowThatLeftTheFileComesBackOnlyByRestoreAndARetiredOneNever() throws IOException {
    thread("a").turn(SQLITE).turn(RULE).turn(STYLE).turn(POSTGRES).appendTo(log("a"));
    taken();
    jevmem("forget", jevmem("list", "--json").field("id").get(1)).ok();
    Files.delete(file);
    taken("--replay");
    assertLive();
    taken("--replay", "--restore");
    assertLive("phone", "Postgres");
    assertEquals(3, jevmem("list", "--all", "--json").json().size());
  }

  @Test
  void withTheStateLostItCarriesOnFromTheNewestRow() throws IOException {
    Log log = thread("a").turn(SQLITE).turn(RULE);
    log.appendTo(log("a"));
    taken();
    Files.write(
        file, Files.readAllLines(file).stream().filter(line -> !line.contains("SQLite")).toList());
    org.apache.commons.io.FileUtils.deleteDirectory(root.resolve(".jevmem").toFile());
    log.turn(STYLE).appendTo(log("a"));
    taken();
    assertLive("phone", "commit messages");
  }

  @Test
  void conflictMarkersHoldTurnsBackAndLoseNothing() throws IOException {
    String conflicted = "<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> other\n";
    Files.writeString(file, conflicted);
    thread("a").turn(RULE).appendTo(log("a"));
    Run run = observe();
    assertEquals(1, run.code());
    assertTrue(run.err().contains("merge-conflict markers at line 1"), run.err());
    assertEquals(conflicted, Files.readString(file));
    Files.writeString(file, "# Notes\n");
    assertEquals(List.of(RULE), taken());
    assertLive("phone");
  }

  @Test
  void itWaitsForARebase() throws Exception {
    gitInit(root);
    Path rebase = Files.createDirectory(root.resolve(".git/rebase-merge"));
    thread("a").turn(RULE).appendTo(log("a"));
    assertTrue(observe().err().contains("merge or rebase is under way"));
    assertFalse(Files.exists(file));
    Files.delete(rebase);
    taken();
    assertLive("phone");
    assertEquals("?? JEVMEM.md", git(root, "status", "--porcelain"));
  }

  @Test
  void turnsOffTheRecordAreNeverStored() throws Exception {
    jevmem("pause").ok();
    new Log(Times.now().minusMillis(30)).meta("a", root).turn(RULE).appendTo(log("a"));
    Thread.sleep(20);
    jevmem("resume").ok();
    new Log(Times.now()).meta("b", root).turn(SQLITE + " #NoMem").turn(STYLE).appendTo(log("b"));
    Run run = observe("--replay", "--restore").ok();
    assertLive("commit messages");
    assertFalse(
        (stored() + run.out()).contains("phone numbers")
            || (stored() + run.out()).contains("as the primary"));
  }

  @Test
  void secretsReachNoFileAndNoOutput() throws IOException {
    String token = "ghp_" + "Zq81".repeat(9);
    String straddling =
        "We decided that releases always go out through the deploy script, "
            + "and only that, ".repeat(8)
            + token;
    thread("a")
        .turn(
            1,
            "Always use postgres://admin:FAKEPASS@db.example/prod for reports.",
            "I used " + token)
        .turn(straddling)
        .start(3)
        .user("open, with " + token)
        .appendTo(log("a"));
    Run run = observe().ok();
    String everything = stored() + run.out() + run.err() + jevmem("why", "last").ok().out();
    assertFalse(everything.contains("FAKEPASS") || everything.contains("Zq81"));
    assertTrue(everything.contains("db.example/prod"));
  }
}
