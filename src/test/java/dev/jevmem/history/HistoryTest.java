package dev.jevmem.history;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest extends ProjectTest {
  private static final List<List<String>> EXCHANGES =
      List.of(
          List.of(
              "why is the nightly job slow?",
              "It reloads every invoice in fetchOpenInvoices. I added an index on due_date."),
          List.of(
              "the page is blank on my phone",
              "Safari rejects the regular expression with a look-behind, so the bundle never starts."),
          List.of(
              "what does --force-with-lease do?",
              "It refuses to overwrite commits that you have NOT seen: see \"git push\" (near the end)."),
          List.of("数据库连接池为什么会耗尽？", "事务没有提交，连接一直被占用。"),
          List.of("ログイン画面のボタンが押せません", "透明な要素が上に重なっていました。"),
          List.of("배포가 왜 실패했나요?", "인증서가 만료되었습니다."),
          List.of("add a café to the seed data", "Added Café Zürich, and migrated the fixtures."));

  private void converse() throws IOException {
    Log log = thread("a");
    EXCHANGES.forEach(said -> log.turn(UUID.randomUUID(), said.get(0), said.get(1)));
    log.appendTo(log("a"));
    observe().ok();
  }

  private List<String> found(Object... args) {
    return jevmem(Stream.concat(Stream.of("history", "--json"), Stream.of(args)).toArray())
        .ok()
        .field("user");
  }

  @Test
  void wordsAreFoundInAnyFormAndAfterTheLogHasGone() throws IOException {
    converse();
    Files.delete(log("a"));
    Map<String, Integer> queries =
        new HashMap<>(
            Map.of(
                "fetchOpenInvoices",
                0,
                "fetchopeninvoices",
                0,
                "fetching open invoice",
                0,
                "due_date",
                0,
                "rejected expressions",
                1,
                "连接池",
                3,
                "池",
                3,
                "ボタン",
                4,
                "인증서",
                5,
                "CAFE zurich",
                6));
    queries.putAll(
        Map.of("\"git push\" (near", 2, "NOT seen", 2, "-force", 2, "migration*", 6, "ＳＡＦＡＲＩ", 1));
    queries.forEach(
        (query, index) ->
            assertEquals(List.of(EXCHANGES.get(index).get(0)), found("--limit", 1, query), query));
    assertEquals(EXCHANGES.get(2).get(0), found("--", "--force-with-lease").get(0));
    assertEquals(List.of(), found("giraffe"));
  }

  @Test
  void aParaphraseIsFoundOnceTheTurnsAreEmbedded() throws IOException {
    converse();
    String query = "website shows nothing in a mobile browser";
    assertTrue(jevmem("history", query).ok().err().contains("7 turns match by their words alone"));
    assertEquals(List.of(), found(query));
    jevmem("history", "--reindex").ok();
    assertEquals(EXCHANGES.get(1).get(0), found(query).get(0));
    assertEquals("", jevmem("history", query).err());
  }

  @Test
  void aFollowingObserverEmbedsInTheBackground() throws Exception {
    converse();
    try (Launched observer = launch("observe").untilWatching()) {
      Launched.eventually(() -> !found("website shows nothing in a mobile browser").isEmpty());
    }
  }

  @Test
  void anIdentifierOutranksItsLookalikesAndAHashIsFoundByItsStart() throws IOException {
    Log log = thread("a");
    IntStream.range(0, 140)
        .forEach(i -> log.turn("is getUserName or retry_count_max slow in case " + i + "?"));
    String wanted =
        "the billing script, as of 3f9a1c7e55b2, has get_user_name and a retry_count among many other things";
    log.turn(wanted).appendTo(log("a"));
    observe().ok();
    Stream.of("get_user_name", "retry_count", "where is get_user_name?", "3f9a1c7")
        .forEach(query -> assertEquals(List.of(wanted), found("--limit", 1, query), query));
  }

  @Test
  void theEndOfALongExchangeIsFoundByItsMeaning() throws IOException {
    converse();
    String filler =
        IntStream.range(0, 200)
            .mapToObj(i -> "Module " + i + " was reformatted and its imports sorted. ")
            .collect(Collectors.joining());
    thread("b")
        .turn(
            UUID.randomUUID(),
            "tidy up",
            filler
                + "Patients get two reminder texts for one appointment because the job runs on both servers, and each of them sends every patient a reminder. The scheduler has no lock, so both copies pick up tomorrow's appointments at nine and text the same phone twice. I moved the reminder job to one server, and it now marks each appointment once its text has gone out.")
        .appendTo(log("b"));
    observe().ok();
    jevmem("history", "--reindex").ok();
    assertEquals("tidy up", found("duplicate SMS notifications ahead of a clinic visit").get(0));
  }

  @Test
  void anyQueryIsText() throws IOException {
    converse();
    jevmem("history", "--reindex").ok();
    List<String> pieces =
        List.of(
            "\"", "'", "*", "(", ")", "AND", "OR", "NOT", "NEAR", ":", "^", "-", "+", " ", "%",
            "\\", "\0", "池", "😀", "\u0301", "text:", "slow", "İ", "ß", "\ud83d");
    Random random = new Random(6);
    for (int i = 0; i < 150; i++) {
      String query =
          "."
              + random
                  .ints(1 + random.nextInt(6), 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(Collectors.joining());
      assertEquals(0, jevmem("history", query).code(), query);
    }
    assertEquals(EXCHANGES.get(0).get(0), found("nightly job ".repeat(100_000)).get(0));
  }

  @Test
  void aHitShowsItsMatchesAndNeighbours() throws IOException {
    converse();
    String shown = jevmem("history", "rejecting", "safari", "--limit", 1).ok().out();
    assertTrue(shown.contains("codex\n  before: why is the nightly job slow?"), shown);
    assertTrue(shown.contains("agent:  «Safari» «rejects» the"), shown);
    assertTrue(jevmem("history", "连接池").out().contains("数据库«连接池»为"));
    JsonNode hit = jevmem("history", "--json", "safari").json().get(0);
    JsonNode next =
        jevmem("history", "--json", "--show", hit.at("/after/turn").asText()).ok().json().get(0);
    assertEquals(
        EXCHANGES.get(2), List.of(next.get("user").asText(), next.get("assistant").asText()));
  }

  @Test
  void aReversedDecisionPointsAtTheReversal() throws IOException {
    thread("a").turn(SQLITE).turn(POSTGRES).appendTo(log("a"));
    List<String> turns = observe().field("turn");
    JsonNode hit = jevmem("history", "--json", "decided to use SQLite").json().get(0);
    assertEquals(turns.get(1), hit.at("/reversed/0/by/turn").asText());
    assertTrue(jevmem("history", "--show", turns.get(0)).out().contains("by turn " + turns.get(1)));
    assertFalse(jevmem("history", "--show", turns.get(1)).out().contains("REVERSED"));
  }

  @Test
  void sinceLeavesOlderTurnsOut() throws IOException {
    new Log(Instant.parse("2025-01-05T10:00:00Z"))
        .meta("old", root)
        .turn("the walrus was here")
        .appendTo(log("old"));
    thread("a").turn("the walrus is back").appendTo(log("a"));
    observe("--replay").ok();
    jevmem("history", "--reindex").ok();
    assertEquals(2, found("walrus").size());
    assertEquals(List.of("the walrus is back"), found("walrus", "--since", "2025-02-01"));
    assertEquals(2, jevmem("history", "walrus", "--since", "lately").code());
    assertEquals(2, jevmem("history", "walrus", "--limt", "3").code());
    assertEquals(2, jevmem("history").code());
  }

  @Test
  void whatWasTakenBackOrKeptPrivateIsNotFound() throws IOException {
    Log log =
        thread("a")
            .turn("my walrus #nomem")
            .turn("the key is password=hunter2walrus9")
            .turn("a walrus by mistake");
    log.appendTo(log("a"));
    observe().ok();
    assertEquals(List.of("a walrus by mistake"), found("walrus"));
    log.rollBack(1).appendTo(log("a"));
    observe().ok();
    assertEquals(List.of(), found("walrus"));
    assertFalse(stored().contains("hunter2"));
  }

  @Test
  void aPurgedConversationLeavesNoBytesAndNeverComesBack() throws IOException {
    converse();
    Log log =
        thread("b")
            .turn(UUID.randomUUID(), "where is the quokka?", "Beside the xylophone.")
            .turn(RULE);
    log.appendTo(log("b"));
    String turn = observe().field("turn").get(0);
    jevmem("history", "--reindex").ok();
    jevmem("right", turn).ok();
    assertEquals(1, jevmem("history", "--purge", turn.substring(0, 3)).code());
    JsonNode purged = jevmem("history", "--json", "--purge", turn).ok().json().get(0);
    assertEquals(List.of(2, 1), List.of(purged.get("turns").asInt(), purged.get("rows").size()));

    log.turn("the quokka again").appendTo(log("b"));
    observe("--replay", "--restore").ok();
    assertEquals(List.of(), found("quokka xylophone"));
    assertFalse(stored().contains("uokka") || stored().contains("ylophon"));
    assertEquals(1, jevmem("history", "--show", turn).code());
    assertEquals(EXCHANGES.get(1).get(0), found("safari").get(0));
    assertLive("phone");
  }

  @Test
  void theDaemonGivesTheSameAnswers() throws Exception {
    converse();
    Files.writeString(file, "- [decision] Invoices are kept in Postgres\n");
    jevmem("history", "--reindex").ok();
    List<List<String>> commands =
        List.of(
            List.of("history", "slow invoices"),
            List.of("search", "--json", "invoices"),
            List.of("history", "--show", "nothing"));
    launch("daemon", "start").finish().ok();
    try {
      for (List<String> command : commands) {
        // With so small a heap, only the client can run.
        Run asked =
            launch(Map.of("JEVMEM_JAVA_OPTS", "-Xms4m -Xmx4m"), command.toArray(String[]::new))
                .finish();
        assertEquals(jevmem(command.toArray()), asked);
      }
    } finally {
      jevmem("daemon", "stop");
    }
  }
}
