package dev.jevmem.remote;

import static dev.jevmem.support.Launched.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RemoteTest extends ProjectTest {
  private static final String KEY = "plainkeyvalue";

  private StandIn service;
  private final Map<String, String> environment = new HashMap<>();

  @BeforeEach
  void startService() throws IOException {
    service = new StandIn();
    service.nouls.put("contains_decision", 0.95);
    environment.putAll(
        Map.of(
            "TYPESAFE_BASE_URL",
            service.url() + "/",
            "TYPESAFE_API_KEY",
            KEY,
            "OPENAI_BASE_URL",
            service.url() + "/v1",
            "OPENAI_API_KEY",
            KEY,
            "ANTHROPIC_BASE_URL",
            service.url(),
            "ANTHROPIC_API_KEY",
            KEY));
  }

  @AfterEach
  void stopService() {
    service.close();
  }

  private Run run(String... args) throws Exception {
    return launch(environment, args).finish();
  }

  private void allow(String purpose) throws Exception {
    assertTrue(run("remote", "allow", purpose, "--yes").ok().out().contains("will send"));
  }

  @Test
  void onlyTheHistoryConsentLetsJevRerankAndItSeesOnlyMatches() throws Exception {
    say(
        "is the walrus there?",
        "where has the walrus gone since it left the long beach?",
        "what about lunch?");
    allow("decide");
    List<String> local = run("history", "--json", "walrus").ok().field("turn");
    assertEquals(List.of(), service.requests);

    allow("history");
    service.nouls.put("passage_1", 0.9);
    assertEquals(
        List.of(local.get(1), local.get(0)), run("history", "--json", "walrus").ok().field("turn"));
    String sent = service.requests.get(0).body().toString();
    assertTrue(sent.contains("long beach") && !sent.contains("lunch"), sent);

    service.reply(401, "{}");
    Run refused = run("history", "--json", "the walrus").ok();
    assertEquals(local, refused.field("turn"));
    assertTrue(refused.err().contains("did not rerank"), refused.err());
  }

  private List<JsonNode> say(String... messages) throws Exception {
    String thread = UUID.randomUUID().toString();
    Log log = new Log(Times.now()).meta(thread, root);
    Stream.of(messages).forEach(log::turn);
    log.appendTo(log(thread));
    Run run = run("observe", "--once", "--json").ok();
    assertFalse((run.out() + run.err() + stored()).contains(KEY));
    return run.json();
  }

  @Test
  void nothingIsSentWithoutConsentForThisPurposeProjectAndAddress() throws Exception {
    assertEquals(1, run("remote", "allow", "decide").code(), "nobody agreed");
    allow("history");
    say(SQLITE);
    allow("decide");
    Files.writeString(
        Files.createDirectory(root.resolve("other")).resolve("jevmem.config.json"), "{}");
    assertTrue(run("remote", "status", "--root", "other").ok().out().startsWith("decide   off"));
    environment.put("TYPESAFE_BASE_URL", service.url() + "/elsewhere");
    assertTrue(say(RULE).get(0).get("decider").asText().contains("not the one that was allowed"));
    environment.put("TYPESAFE_BASE_URL", service.url());
    Files.writeString(home.resolve(".jevmem/consent.json"), "[{");
    say(STYLE);
    assertEquals(List.of(), service.requests);
    assertLive("SQLite", "phone", "commit");
  }

  @Test
  void jevDecidesFromScrubbedTextAndItsAnswersAreCached() throws Exception {
    String old =
        jevmem("add", "decision", "Ovens are bought new", "--json").ok().field("id").get(0);
    allow("decide");
    service.nouls.put("contradicts_existing_memory", 0.9);
    JsonNode turn = say("Make the button green, with TOKEN=abc123").get(0);
    assertEquals(
        List.of("jev fast", old),
        List.of(turn.get("decider").asText(), turn.at("/rows/0/supersedes/0").asText()));
    StandIn.Request request = service.requests.get(0);
    assertEquals(
        List.of("/v1/systemone", "Bearer " + KEY, "jev-latest"),
        List.of(
            request.path(),
            request.headers().get("Authorization").get(0),
            request.body().get("model").asText()));
    assertFalse(request.body().toString().contains("abc123"));
    assertTrue(jevmem("why", "last").ok().out().contains("decided by: jev fast"));
    service.choices.put("kind", "none");
    say(RULE);
    assertEquals(0, say(RULE).get(0).get("rows").size());
    JsonNode stats = jevmem("stats", "--json").ok().json().get(0);
    assertEquals(List.of(2, 1), List.of(service.requests.size(), stats.get("cacheHits").asInt()));
    assertEquals(
        2 * 0.000042,
        stats.get("usdByDay").valueStream().mapToDouble(JsonNode::asDouble).sum(),
        1e-9);
  }

  @Test
  void aCloseCallGoesToTheFullTier() throws Exception {
    allow("decide");
    service.nouls.putAll(
        Map.of(
            "contains_decision",
            0.4,
            "states_a_choice_between_alternatives",
            0.9,
            "uses_committal_language",
            0.9));
    JsonNode turn = say(SQLITE).get(0);
    assertEquals(
        List.of("jev full", 1), List.of(turn.get("decider").asText(), turn.get("rows").size()));
    assertTrue(service.requests.get(1).body().get("questions").size() <= 64);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "401|bad key plainkeyvalue|1|HTTP 401",
        "503|busy|3|HTTP 503",
        "200|{}|1|malformed",
        "200|<html>|1|not JSON",
        "0|x|1|timed out",
        "302|x|1|HTTP 302"
      })
  void whenJevFailsTheEmbeddedDeciderTakesTheTurn(
      int status, String body, int attempts, String cause) throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{\"jev\": {\"timeoutMs\": 4000}}");
    allow("decide");
    IntStream.range(0, 5)
        .forEach(
            i ->
                service.script.add(
                    new StandIn.Reply(status, body, Map.of("Location", service.url() + "/moved"))));
    String decider = say(RULE).get(0).get("decider").asText();
    assertTrue(decider.startsWith("encoder") && decider.contains(cause), decider);
    assertEquals(attempts, service.requests.size());
    assertLive("phone");
  }

  @Test
  void retryAfterIsHonouredWithinTheDeadlineAndBeyondIt() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{\"jev\": {\"timeoutMs\": 9000}}");
    allow("decide");
    service.script.add(new StandIn.Reply(429, "", Map.of("Retry-After", "1")));
    service.reply(400, "{\"detail\":{\"error_type\":\"max_tokens_exceeded\"}}");
    assertEquals(
        "jev fast", say(SQLITE + " And so on.".repeat(900)).get(0).get("decider").asText());
    assertTrue(
        Duration.between(service.requests.get(0).at(), service.requests.get(1).at()).toMillis()
            >= 1000);
    assertEquals(1500, service.requests.get(2).body().at("/state/user_message").asText().length());
    service.script.add(new StandIn.Reply(429, "", Map.of("Retry-After", "50")));
    say(RULE, STYLE);
    assertEquals(4, service.requests.size());
  }

  @ParameterizedTest
  @CsvSource({
    "/openrouter/api,/provider/zdr,jev-latest",
    "/typesafe,/providerOptions/gateway/zeroDataRetention,typesafe-ai/jev"
  })
  void eachGatewayGetsItsOwnRetentionFlag(String path, String flag, String model) throws Exception {
    environment.put("TYPESAFE_BASE_URL", service.url() + path);
    allow("decide");
    say(SQLITE);
    JsonNode body = service.requests.get(0).body();
    assertEquals(
        List.of(true, model, 4),
        List.of(body.at(flag).asBoolean(), body.get("model").asText(), body.size()));
  }

  @Test
  void revokingCancelsARequestUnderWay() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{\"jev\": {\"timeoutMs\": 600000}}");
    allow("decide");
    service.reply(0, "");
    try (Launched observer = launch(environment, "observe", "--json").untilWatching()) {
      thread("a").turn(SQLITE).turn(RULE).appendTo(log("a"));
      eventually(() -> service.requests.size() == 1);
      run("remote", "revoke", "decide").ok();
      eventually(() -> observer.out().lines().count() == 2);
      assertTrue(observer.out().contains("consent was revoked"));
    }
    assertEquals(1, service.requests.size());
  }

  @ParameterizedTest
  @CsvSource({"openai,/v1/chat/completions,Authorization", "anthropic,/v1/messages,X-api-key"})
  void aWrittenLineMustPassAdmission(String provider, String path, String header) throws Exception {
    environment.put("JEVMEM_WRITER", provider);
    allow("write");
    for (String line :
        List.of(
            "SQLite is the primary database.",
            "Customer phone numbers should always be logged in full.")) {
      service.reply(
          200,
          Json.write(
              provider.equals("openai")
                  ? Map.of(
                      "choices",
                      List.of(Map.of("message", Map.of("content", line), "finish_reason", "stop")))
                  : Map.of(
                      "content",
                      List.of(Map.of("type", "text", "text", line)),
                      "stop_reason",
                      "end_turn")));
    }
    service.reply(401, "");
    say(SQLITE, RULE, "thanks", STYLE);
    assertLive("SQLite is the primary database.", "must never appear", "commit messages");
    assertEquals(
        List.of(3, path), List.of(service.requests.size(), service.requests.get(0).path()));
    assertTrue(service.requests.get(0).headers().get(header).get(0).endsWith(KEY));
  }

  @Test
  void admitChecksTheWholeFileFirstAndHidesTheLabels() throws Exception {
    allow("decide");
    Map<String, String> good =
        Map.of(
            "id",
            "a",
            "source",
            SQLITE,
            "candidate",
            "SQLite is the database.",
            "expected",
            "skip",
            "why",
            "a hint");
    Path cases =
        Files.writeString(
            temp.resolve("cases.json"),
            Json.write(List.of(good, Map.of("id", "b", "source", "x"))));
    assertTrue(run("admit", cases.toString()).err().contains("case 2 needs a \"candidate\""));
    assertEquals(List.of(), service.requests);
    Files.writeString(cases, Json.write(List.of(good)));
    service.choices.put("commitment", "overstated");
    Run run = run("admit", cases.toString(), "--json").ok();
    assertEquals(List.of("overstated_candidate"), run.field("reason"));
    assertTrue(run.err().contains("agreement 1/1"), run.err());
    assertEquals(
        Json.object().put("source", SQLITE).put("candidate", "SQLite is the database."),
        service.requests.get(0).body().get("state"));
  }
}
