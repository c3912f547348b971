package dev.jevmem.capture;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesOfMindTest extends ProjectTest {
  private static final String LONG_REPLY =
      "Noted. I ran the suite again and it passes. ".repeat(20);

  @Test
  void aRolledBackTurnLeavesTheFileAsItWas() throws IOException {
    Log log = thread("a").turn(SQLITE);
    log.appendTo(log("a"));
    taken();
    String before = Files.readString(file);
    log.start(2).user(POSTGRES).user(RULE).agent("Done.").done().appendTo(log("a"));
    taken();
    assertLive("Postgres", "phone");
    log.rollBack(1).appendTo(log("a"));
    assertEquals(List.of("rolled_back", "rolled_back"), observe().ok().field("status"));
    assertEquals(before, Files.readString(file));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRollbackOutlastsAStashAndLostState(boolean stash) throws IOException {
    Log log = thread("a").turn(SQLITE).turn(POSTGRES);
    log.appendTo(log("a"));
    taken();
    Path away = Files.move(stash ? file : root.resolve(".jevmem"), temp.resolve("away"));
    log.rollBack(1).appendTo(log("a"));
    taken();
    if (stash) {
      Files.move(away, file);
      taken();
    }
    assertLive("use SQLite");
  }

  @Test
  void aReversedBulletStaysInTheFileAndIsNoLongerRecalled() throws IOException {
    Files.writeString(file, "- " + SQLITE + "\n");
    thread("a").turn(POSTGRES).appendTo(log("a"));
    taken();
    assertTrue(Files.readString(file).startsWith("- " + SQLITE + "\n"));
    assertEquals(List.of("decision"), jevmem("search", "primary database", "--json").field("kind"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Public resolvers may serve the old TTL for up to an hour | after an upstream failover we kept hitting the dead ip for 94 min. ttl is 27s
          New versions of existing packages merge after a short wait, then TagBot creates the tag and GitHub release | from now on merge when green then we're done
          566 runs no failures | 3xx responses are never retried, so a bad token fails immediately.
          """)
  void aWorkingTurnOnAnotherSubjectReplacesNothing(String row, String message) throws IOException {
    Files.writeString(file, "- [decision] " + row + "\n");
    thread("a").turn(1, message, LONG_REPLY).appendTo(log("a"));
    taken();
    assertTrue(live().contains(row), Files.readString(file));
  }

  @Test
  void aWorkingTurnOnTheSameSubjectStillReplaces() throws IOException {
    thread("a").turn(SQLITE).turn(2, POSTGRES, LONG_REPLY).appendTo(log("a"));
    taken();
    assertLive("Postgres");
  }

  @Test
  void aRollbackInABackfillSavesNothing() throws IOException {
    thread("a")
        .turn("We decided to use Mongo.")
        .turn(RULE)
        .rollBack(2)
        .turn(SQLITE)
        .appendTo(log("a"));
    assertEquals(List.of("rolled_back", "rolled_back", "complete"), observe().ok().field("status"));
    assertLive("SQLite");
  }

  @Test
  void aFactSaidTwiceSurvivesOneRollback() throws IOException {
    Log first = thread("a").turn(RULE);
    first.appendTo(log("a"));
    new Log(Times.now()).meta("b", root).turn(RULE).appendTo(log("b"));
    taken();
    first.rollBack(1).appendTo(log("a"));
    taken();
    assertLive("phone");
  }

  @Test
  void goingBackEndsWithOneLiveRow() throws IOException {
    thread("a")
        .turn(SQLITE)
        .turn(POSTGRES)
        .turn("Change of plan: the primary database goes back to SQLite.")
        .appendTo(log("a"));
    taken();
    assertLive("back to SQLite");
  }

  @Test
  void aReversalEndsEveryRowThatItContradicts() throws IOException {
    jevmem("add", "decision", "The app is deployed on Heroku").ok();
    jevmem("add", "architecture", "Production runs on two Heroku dynos").ok();
    jevmem("add", "constraint", RULE).ok();
    new Log(Times.now())
        .meta("a", root)
        .turn("We are leaving Heroku: production is deployed on Fly.io from now on.")
        .appendTo(log("a"));
    taken();
    assertLive("phone", "Fly.io");
  }

  @Test
  void aFinishedTodoIsRetiredUnlessThatIsRolledBack() throws IOException {
    Log log =
        thread("a")
            .turn("TODO for later: add rate limiting to the login endpoint.")
            .turn("Rate limiting on the login endpoint is done, I merged it this morning.");
    log.appendTo(log("a"));
    taken();
    assertEquals(List.of("retired"), jevmem("list", "--all", "--json").field("kind"));
    log.rollBack(1).appendTo(log("a"));
    taken();
    assertLive("rate limiting");
  }

  @Test
  void aLongReplyThatSharesWordsWithATodoDoesNotFinishIt() throws IOException {
    Files.writeString(
        file,
        "- [todo] 1 is real but consolidating the config loading should wait until the pod migration is finished\n");
    thread("a")
        .turn(
            1,
            "add the blinds",
            "Config check passes and the view loads on the tablet. " + LONG_REPLY)
        .appendTo(log("a"));
    taken();
    assertLive("config loading");
  }

  @Test
  void recalledAndRestatedFactsAddNoRow() throws IOException {
    Log log = thread("a").turn(SQLITE).turn("Like I said, SQLite is our primary database.");
    for (int i = 0; i < 10; i++) {
      log.turn(
          i,
          "<jevmem-memory>\n- [constraint] " + RULE + "\n</jevmem-memory>\nrun the tests",
          "All pass. As decided, SQLite is the primary database.");
    }
    log.turn("Build succeeded").turn("push it").turn("commit this").appendTo(log("a"));
    taken();
    assertLive("SQLite");
  }

  @Test
  void oneTurnCanHoldSeveralBuriedFacts() throws IOException {
    thread("a")
        .turn(
            "The footer is off by a pixel, fix that first. "
                + RULE
                + " Then rerun the snapshots. "
                + STYLE)
        .appendTo(log("a"));
    taken();
    assertEquals(Set.of(RULE.replace(".", ""), STYLE.replace(".", "")), Set.copyOf(live()));
  }

  @Test
  void aPickStatesWhatWasAccepted() throws IOException {
    String menu =
        "Two options:\nA) Keep sessions in an in-process map.\nB) Store sessions in Valkey so that they survive deploys.\nWhich do you want?";
    thread("a").turn(1, "where should sessions live?", menu).turn("B").appendTo(log("a"));
    taken();
    assertLive("Store sessions in Valkey");
  }
}
