package dev.jevmem.decide;

import dev.jevmem.encoder.ModelFiles;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Two linear models that read an exchange in well under a millisecond. One scores each sentence,
 * which finds a plainly stated fact anywhere. The other, trained on real working turns, scores the
 * whole.
 */
public record FirstTier(LinearModel sentences, LinearModel exchanges) {

  /**
   * What the first tier makes of an exchange.
   *
   * @param scores for each sentence, the probability that it carries a fact
   * @param whole the probability that the exchange holds one, if it is a working turn
   */
  public record Reading(List<Sentence> sentences, double[] scores, double whole) {

    /** The score of the likeliest sentence in one of the texts. */
    public double best(Exchange.Source source) {
      return IntStream.range(0, scores.length)
          .filter(i -> sentences.get(i).source() == source)
          .mapToDouble(i -> scores[i])
          .max()
          .orElse(0);
    }
  }

  /** Loaded when first asked for, which a run with nothing new never does. */
  private static final class Shipped {
    static final FirstTier MODELS =
        new FirstTier(
            new LinearModel(ModelFiles.read("sentences.bin")),
            new LinearModel(ModelFiles.read("exchanges.bin")));
  }

  public static FirstTier shipped() {
    return Shipped.MODELS;
  }

  public Reading read(Exchange exchange) {
    List<Sentence> split = Sentence.split(exchange);
    double[] scores =
        split.stream()
            .mapToDouble(sentence -> sentences.probability(Features.of(sentence, exchange)))
            .toArray();
    return new Reading(split, scores, exchanges.probability(Features.of(exchange)));
  }
}
