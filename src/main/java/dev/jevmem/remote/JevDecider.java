package dev.jevmem.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Texts;
import dev.jevmem.compose.RowText;
import dev.jevmem.decide.Decider;
import dev.jevmem.decide.Decision;
import dev.jevmem.decide.EmbeddedDecider;
import dev.jevmem.decide.Exchange;
import dev.jevmem.project.Config;
import dev.jevmem.scrub.Scrubber;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * Lets Jev decide where the person has allowed it. Whenever it cannot, the embedded decider does.
 */
final class JevDecider implements Decider {
  // With the questions and rows this stays far below Jev's 30,000 tokens, in any script.
  private static final int USER_CHARS = 6000;
  private static final int REPLY_CHARS = 2000;
  private static final int PREVIOUS_CHARS = 1500;
  private static final int SHRINK = 4;
  // Ollama takes 26 options, and one is "none".
  private static final int MOST_ROWS = 25;

  private final Remote remote;
  private final Config config;
  private final EmbeddedDecider embedded;

  JevDecider(Remote remote, Config config, EmbeddedDecider embedded) {
    this.remote = remote;
    this.config = config;
    this.embedded = embedded;
  }

  @Override
  public Decision decide(Exchange exchange, Supplier<List<Known>> related) {
    try {
      Endpoint endpoint = remote.endpoint(Purpose.DECIDE).orElse(null);
      if (endpoint == null) {
        return embedded.decide(exchange, related);
      }
      List<Known> rows = related.get();
      long deadline = remote.jev().deadline();
      JevReading reading;
      try {
        reading = read(endpoint, state(exchange, rows, 1), deadline);
      } catch (Unavailable e) {
        if (!Link.TOO_LONG.equals(e.getMessage())) {
          throw e;
        }
        reading = read(endpoint, state(exchange, rows, SHRINK), deadline);
      }
      return reading.decision(() -> embedded.candidates(exchange).stream().findFirst());
    } catch (Unavailable e) {
      remote.warn("Jev did not decide, as " + e.getMessage() + "; the embedded decider did");
      return embedded.decide(exchange, related).noting("Jev was not used: " + e.getMessage());
    }
  }

  private JevReading read(Endpoint endpoint, JsonNode state, long deadline) throws Unavailable {
    String mode = config.text("/tiers/mode", "").toLowerCase(Locale.ROOT);
    JevReading first = ask(endpoint, state, mode.equals("full"), deadline);
    return mode.equals("auto") && first.isBorderline()
        ? ask(endpoint, state, true, deadline)
        : first;
  }

  private JevReading ask(Endpoint endpoint, JsonNode state, boolean full, long deadline)
      throws Unavailable {
    return new JevReading(
        remote
            .jev()
            .ask(
                endpoint,
                full ? "decide full" : "decide fast",
                state,
                JevReading.questions(state, full),
                deadline),
        full,
        config);
  }

  private JsonNode state(Exchange exchange, List<Known> rows, int shrink) {
    ObjectNode state =
        Json.object().put("user_message", Texts.head(exchange.user(), USER_CHARS / shrink));
    if (!exchange.reply().isBlank()) {
      state.put("assistant_reply", Texts.head(exchange.reply(), REPLY_CHARS / shrink));
    }
    if (!exchange.previous().isBlank()) {
      state.put("previous_turns", Texts.tail(exchange.previous(), PREVIOUS_CHARS / shrink));
    }
    // People type rows too, and those have not been scrubbed.
    rows.stream()
        .filter(row -> row.id().matches("[\\w.-]{1,16}"))
        .limit((long) Math.min(MOST_ROWS / (double) shrink, config.number("/jev/maxIdsPerCall")))
        .forEach(
            row ->
                state
                    .withArrayProperty("existing_memories")
                    .addObject()
                    .put("id", row.id())
                    .put("kind", row.kind())
                    .put("text", RowText.limit(Scrubber.scrub(row.text()))));
    return state;
  }
}
