package dev.jevmem.decide;

import java.nio.ByteBuffer;
import java.util.List;

/** Logistic regression over hashed features. */
public final class LinearModel {
  /** Weights are stored as 16-bit multiples of this, one for each feature and then the bias. */
  public static final double STEP = 1.0 / 1024;

  private final short[] weights = new short[Features.SIZE + 1];

  public LinearModel(byte[] stored) {
    ByteBuffer.wrap(stored).asShortBuffer().get(weights);
  }

  public double probability(List<Features.Group> groups) {
    double logit = weights[Features.SIZE];
    for (Features.Group group : groups) {
      long sum = 0;
      for (int feature : group.features()) {
        sum += weights[feature];
      }
      logit += sum * group.value();
    }
    return Odds.probability(STEP * logit);
  }
}
