package dev.jevmem.remote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Kind;
import dev.jevmem.decide.Decision;
import dev.jevmem.decide.Fact;
import dev.jevmem.decide.Odds;
import dev.jevmem.decide.Score;
import dev.jevmem.project.Config;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One tier's answers about an exchange, and the threshold policy over them. */
record JevReading(Answers answers, boolean full, Config config) {
  private static final JsonNode FAMILIES = Jev.QUESTIONS.get("families");
  private static final List<String> LEVELS =
      Jev.QUESTIONS.at("/shared/importance/criteria").valueStream().map(JsonNode::asText).toList();

  /** The fast tier asks one question for each family of evidence; the full tier asks several. */
  static ObjectNode questions(JsonNode state, boolean full) {
    ObjectNode questions = Jev.QUESTIONS.get("shared").deepCopy();
    if (state.has("assistant_reply")) {
      questions.setAll((ObjectNode) Jev.QUESTIONS.get("withReply"));
    }
    if (state.has("existing_memories")) {
      questions.setAll((ObjectNode) Jev.QUESTIONS.get("withRows").deepCopy());
      ObjectNode rows = questions.withObject("/touches_memory_id/criteria");
      state
          .get("existing_memories")
          .forEach(row -> rows.set(row.get("id").asText(), row.get("text")));
      rows.put("none", "All of them still hold");
    }
    for (JsonNode family : FAMILIES) {
      if (state.has(family.path("needs").asText("user_message"))) {
        family
            .get(full ? "full" : "fast")
            .forEachEntry(
                (id, text) ->
                    questions
                        .putObject(id)
                        .put("type", "noul")
                        .set("instructions", full ? text.get(1) : text));
      }
    }
    return questions;
  }

  private double family(String name) {
    JsonNode family = FAMILIES.get(name);
    if (!full) {
      return answers.noul(family.get("fast").fieldNames().next());
    }
    JsonNode own = config.json("/weights").path(name);
    double sum = own.path("bias").asDouble(family.get("bias").asDouble());
    for (Map.Entry<String, JsonNode> noul : family.get("full").properties()) {
      sum +=
          own.path("w").path(noul.getKey()).asDouble(noul.getValue().get(0).asDouble())
              * answers.noul(noul.getKey());
    }
    return Odds.probability(sum);
  }

  private double content() {
    return Stream.of(Kind.values()).mapToDouble(kind -> family(kind.label())).max().orElseThrow();
  }

  private double border(String key) {
    return config.number("/tiers/borderline/" + key);
  }

  /** Whether the fast tier's answers are too close to call. */
  boolean isBorderline() {
    if (family("injection") > border("injectionHigh")
        || family("chit_chat") >= border("sureSkipChitChatMin")) {
      return false;
    }
    DoubleStream kinds =
        config.text("/tiers/borderline/kindNoulScope", "").equals("any")
            ? Stream.of(Kind.values()).mapToDouble(kind -> family(kind.label()))
            : DoubleStream.of(content());
    return kinds.anyMatch(p -> p >= border("kindNoulLow") && p <= border("kindNoulHigh"))
        || family("injection") >= border("injectionLow")
        || family("contradiction") >= border("contradictionMin")
        || answers.confidence("kind", Kind.values().length + 1) < border("kindConfidenceMin")
        || answers.confidence("importance", LEVELS.size()) < border("importanceConfidenceMin");
  }

  private JsonNode threshold(String key) {
    JsonNode own = config.json("/tiers/tier1Thresholds").path(key);
    return full || own.isMissingNode() ? config.json("/thresholds/" + key) : own;
  }

  private Score score(String name, double value, String key) {
    return new Score(name, value, key, threshold(key).asDouble());
  }

  /** {@code extract} finds the words for a fact, since Jev writes no text. */
  Decision decision(Supplier<Optional<Fact>> extract) {
    String decider = full ? "jev full" : "jev fast";
    Score content = score("content", content(), "contentMin");
    Score chat = score("small talk", family("chit_chat"), "chitChatMax");
    Score injection = score("injection", family("injection"), "injectionMax");
    Score meta = score("reply about itself", family("meta"), "metaMax");
    Score contradiction = score("contradiction", family("contradiction"), "contradictionMin");
    Score importance =
        new Score(
            "importance",
            Math.round(answers.score("importance")) / 4.0,
            "importanceMin",
            LEVELS.indexOf(threshold("importanceMin").asText().toLowerCase(Locale.ROOT)) / 4.0);
    List<Score> scores = List.of(content, importance, chat, injection, meta, contradiction);
    if (injection.isReached()) {
      return Decision.nothing(
          decider,
          Decision.Verdict.INJECTION,
          "it tries to steer the agent or plant a rule",
          scores);
    }
    List<String> replaces =
        contradiction.isReached() && !answers.choice("touches_memory_id").equals("none")
            ? List.of(answers.choice("touches_memory_id"))
            : List.of();
    Kind kind = Kind.parse(answers.choice("kind")).orElse(null);
    boolean fromReply = answers.choice("content_source").equals("assistant_reply");
    if (kind == null
        || (!content.isReached() && replaces.isEmpty())
        || !importance.isReached()
        || chat.isReached()
        || (fromReply && (meta.isReached() || !kind.isFinding()))) {
      return Decision.nothing(decider, Decision.Verdict.SKIP, "nothing lasting", scores);
    }
    List<Fact> facts =
        extract.get().map(fact -> fact.judged(kind, answers.top("kind"))).stream().toList();
    return new Decision(
            decider, Decision.Verdict.SAVE, "no words for a row", facts, scores, replaces)
        .guarded();
  }
}
