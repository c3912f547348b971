package dev.jevmem.decide;

/**
 * How far the pair model is trusted about a fact. It learned on tidy statements, and in the loose
 * talk of a working turn it sees the end of rows on quite other subjects. There, the fact and the
 * row must also be near in meaning.
 *
 * @param bulk of the fact's {@link Exchange}
 */
public record Caution(double bulk) {
  private static final double LEAST_IF_TIDY = 0.45;
  private static final double LEAST_IF_WORKING = 0.55;
  // Three in four true reversals are at least this similar to their row.
  private static final double USUAL = 0.75;
  // In log-odds, for each unit of similarity below the usual.
  private static final double DOUBT = 12;

  /** A row that is less similar is not worth asking about. */
  public double leastSimilarity() {
    return LEAST_IF_TIDY + bulk * (LEAST_IF_WORKING - LEAST_IF_TIDY);
  }

  /** The probability that the fact ends a row, given how similar the two are. */
  public double discount(double probability, double similarity) {
    return Odds.probability(
        Odds.logit(probability) - bulk * DOUBT * Math.max(0, USUAL - similarity));
  }
}
