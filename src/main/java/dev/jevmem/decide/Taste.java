package dev.jevmem.decide;

import dev.jevmem.base.Kind;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One person's departures from the shipped model, learned by {@code fit}.
 *
 * @param model the version of the encoder that the weights go with
 * @param weights one for each of {@link #features}; their sum shifts a fact's log-odds
 * @param kinds what this person calls each kind, where that differs
 */
public record Taste(String model, double[] weights, Map<Kind, Kind> kinds) {
  // The scales say how readily each group of weights moves, as all are pulled equally towards zero.
  private static final double KIND_SCALE = 2.5;
  private static final double MEANING_SCALE = 3;
  private static final double SURENESS_SCALE = 0.1;

  /**
   * A constant, which moves the threshold; the model's own sureness, the speaker, the kind and the
   * meaning.
   */
  public static double[] features(Fact fact) {
    float[] meaning = Encoder.shared().run(Input.row(fact.words())).embedding();
    DoubleStream.Builder features =
        DoubleStream.builder()
            .add(0.5)
            .add(SURENESS_SCALE * Odds.logit(fact.confidence()))
            .add(fact.source() == Exchange.Source.REPLY ? 0.5 : 0);
    // A taste for or against a kind says little of turns that hold no fact at all.
    Stream.of(Kind.values())
        .forEach(
            kind ->
                features.add(kind == fact.kind() ? KIND_SCALE * Math.sqrt(fact.confidence()) : 0));
    IntStream.range(0, meaning.length).forEach(i -> features.add(MEANING_SCALE * meaning[i]));
    return features.build().toArray();
  }

  public Fact adjust(Fact fact, double[] features) {
    double logit = Odds.logit(fact.confidence());
    for (int i = 0; i < features.length; i++) {
      logit += weights[i] * features[i];
    }
    return fact.judged(kinds.getOrDefault(fact.kind(), fact.kind()), Odds.probability(logit));
  }
}
