package dev.jevmem.decide;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Json;
import dev.jevmem.encoder.ModelFiles;

/**
 * Turns the encoder's opinion of an exchange into a probability, with weights fitted on held-out
 * turns. The encoder is too sure of itself on long working turns, where the first tier knows about
 * as much, so those have weights of their own.
 *
 * @param tidy the weights for a short exchange, in the order of {@link #probability}'s terms
 */
record Calibration(double[] tidy, double[] working) {
  // Above this the encoder has seen a plainly stated fact, and deserves more trust.
  private static final double SURE = 2;

  static final Calibration SHIPPED =
      Json.read(new String(ModelFiles.read("calibration.json"), UTF_8), Calibration.class);

  double probability(double encoder, double firstTier, double bulk) {
    double[] terms = {
      1, Odds.logit(encoder), Math.max(0, Odds.logit(encoder) - SURE), Odds.logit(firstTier)
    };
    double sum = 0;
    for (int i = 0; i < terms.length; i++) {
      sum += terms[i] * ((1 - bulk) * tidy[i] + bulk * working[i]);
    }
    return Odds.probability(sum);
  }
}
