package dev.jevmem.decide;

import dev.jevmem.project.Config;

/**
 * The probabilities at which the embedded decider acts. The config's {@code embedded} group sets
 * them.
 */
public record Thresholds(
    double sentenceMin,
    double exchangeMin,
    double saveMin,
    double extraFactMin,
    double reversalMin,
    double injectionMax,
    double supersedeMin,
    double restateMin,
    double finishMin) {

  public static Thresholds of(Config config) {
    return new Thresholds(
        config.number("/embedded/sentenceMin"),
        config.number("/embedded/exchangeMin"),
        config.number("/embedded/saveMin"),
        config.number("/embedded/extraFactMin"),
        config.number("/embedded/reversalMin"),
        config.number("/embedded/injectionMax"),
        config.number("/embedded/supersedeMin"),
        config.number("/embedded/restateMin"),
        config.number("/embedded/finishMin"));
  }
}
