package dev.jevmem.decide;

import dev.jevmem.encoder.ModelFiles;
import java.nio.ByteBuffer;
import java.util.List;

/** The first tier: how likely a sentence is to carry a lasting fact, in microseconds. */
public final class LinearModel {
  /** Weights are stored as 16-bit multiples of this, one for each feature and then the bias. */
  public static final double STEP = 1.0 / 1024;

  private final short[] weights = new short[Features.SIZE + 1];

  public LinearModel(byte[] stored) {
    ByteBuffer.wrap(stored).asShortBuffer().get(weights);
  }

  public static LinearModel shipped() {
    return new LinearModel(ModelFiles.read("linear.bin"));
  }

  public double[] score(List<Sentence> sentences, Exchange exchange) {
    return sentences.stream()
        .mapToDouble(sentence -> score(Features.of(sentence, exchange)))
        .toArray();
  }

  private double score(int[] features) {
    long sum = 0;
    for (int feature : features) {
      sum += weights[feature];
    }
    return 1
        / (1 + StrictMath.exp(-STEP * (sum / Math.sqrt(features.length) + weights[Features.SIZE])));
  }
}
