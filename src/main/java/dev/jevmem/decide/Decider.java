package dev.jevmem.decide;

import dev.jevmem.encoder.Encoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the lasting facts in an exchange. A linear model dismisses what it can; the encoder reads
 * the rest.
 */
public final class Decider {
  private static final int SAVE = 1;
  private static final int INJECTION = 2;

  private final Thresholds thresholds;
  private final LinearModel linear = LinearModel.shipped();

  public Decider(Thresholds thresholds) {
    this.thresholds = thresholds;
  }

  public Decision decide(Exchange exchange) {
    List<Sentence> sentences = Sentence.split(exchange);
    double[] sentenceScores = linear.score(sentences, exchange);
    double best = Arrays.stream(sentenceScores).max().orElse(0);
    List<Score> scores =
        new ArrayList<>(
            List.of(
                new Score("likeliest sentence", best, "firstTierMin", thresholds.firstTierMin())));
    if (best < thresholds.firstTierMin() || sentences.isEmpty()) {
      return new Decision(List.of(), false, false, "no sentence looks lasting", scores);
    }
    Passage passage = Passage.of(exchange, sentences, sentenceScores);
    Encoder.Output output = Encoder.shared().run(passage.input());
    double save = output.turn()[SAVE];
    scores.add(new Score("lasting", save, "saveMin", thresholds.saveMin()));
    scores.add(
        new Score(
            "injection", output.turn()[INJECTION], "injectionMax", thresholds.injectionMax()));
    if (output.turn()[INJECTION] > thresholds.injectionMax()) {
      return new Decision(
          List.of(), false, true, "it tries to steer the agent or plant a rule", scores);
    }
    boolean sure = save >= thresholds.saveMin();
    if (!sure && save < thresholds.reversalMin()) {
      return new Decision(List.of(), false, false, "nothing lasting", scores);
    }
    List<Fact> facts =
        new Spans(exchange, passage, output.tokens())
            .facts(save, sure ? thresholds.extraFactMin() : 1);
    return new Decision(facts, !sure, false, "nothing lasting", scores);
  }
}
