package dev.jevmem.decide;

/** Between probabilities and log-odds. */
public final class Odds {
  private static final double MARGIN = 1e-6;

  private Odds() {}

  static double logit(double probability) {
    return StrictMath.log((probability + MARGIN) / (1 - probability + MARGIN));
  }

  /** The same on every machine, so that all of them write the same rows. */
  public static double probability(double logit) {
    return 1 / (1 + StrictMath.exp(-logit));
  }
}
