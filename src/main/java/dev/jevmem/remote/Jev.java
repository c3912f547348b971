package dev.jevmem.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.project.Config;
import dev.jevmem.state.Calls;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;

/** Asks Jev typed questions, through a cache, and keeps the account of each call. */
final class Jev {
  static final JsonNode QUESTIONS = load();

  private final Link link;
  private final Config config;
  private final Calls calls;

  Jev(Link link, Config config, Calls calls) {
    this.link = link;
    this.config = config;
    this.calls = calls;
  }

  private static JsonNode load() {
    try (InputStream in = Jev.class.getResourceAsStream("questions.json")) {
      return Json.MAPPER.readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  long deadline() {
    return Link.now() + (long) config.number("/jev/timeoutMs");
  }

  /** All text in {@code state} must have been scrubbed. */
  Answers ask(Endpoint endpoint, String purpose, JsonNode state, JsonNode questions, long deadline)
      throws Unavailable {
    ObjectNode body = Json.object().put("model", endpoint.model()).setAll(Map.of("state", state));
    body.set("questions", questions);
    askForNoRetention(body, endpoint.service());
    String key = Ids.of(24, endpoint.url(), body);
    boolean caching = config.flag("/jev/cache") && !"0".equals(System.getenv("JEVMEM_CACHE"));
    Optional<JsonNode> cached = caching ? calls.cached(key) : Optional.empty();
    if (cached.isPresent()) {
      calls.add(new Calls.Call(Times.now(), purpose, endpoint.model(), 0, true, 0, 0, ""));
      return new Answers(cached.get());
    }
    long start = Link.now();
    try {
      JsonNode response = link.post(endpoint, body, deadline);
      Answers answers = Answers.validated(questions, response.path("answers"));
      long tokens = response.at("/usage/input_tokens").asLong();
      double listed =
          endpoint.service() == Endpoint.Service.OLLAMA
              ? 0
              : tokens * config.number("/jev/usdPerMillionTokens") / 1e6;
      double usd =
          response
              .at("/usage/cost")
              .asDouble(response.at("/provider_metadata/gateway/cost").asDouble(listed));
      String model = response.path("model").asText("");
      calls.add(
          new Calls.Call(
              Times.now(),
              purpose,
              model.matches("[\\w.:/~-]{1,40}") && !model.equals(endpoint.key())
                  ? model
                  : endpoint.model(),
              Link.now() - start,
              false,
              tokens,
              usd,
              ""));
      if (caching) {
        calls.cache(key, answers.json());
      }
      return answers;
    } catch (Unavailable e) {
      calls.add(
          new Calls.Call(
              Times.now(),
              purpose,
              endpoint.model(),
              Link.now() - start,
              false,
              0,
              0,
              String.valueOf(e.getMessage())));
      throw e;
    }
  }

  /**
   * Each gateway has its own form of the flag. TypeSafe documents none, so it gets one only on
   * request.
   */
  private void askForNoRetention(ObjectNode body, Endpoint.Service service) {
    JsonNode wish = config.json("/jev/zeroDataRetention");
    if (wish.isBoolean() && !wish.asBoolean()) {
      return;
    }
    if (service == Endpoint.Service.OPENROUTER) {
      body.putObject("provider").put("zdr", true);
    } else if (service == Endpoint.Service.VERCEL) {
      body.putObject("providerOptions").putObject("gateway").put("zeroDataRetention", true);
    } else if (wish.asBoolean()) {
      body.put("zeroDataRetention", true);
    }
  }
}
