package dev.jevmem.history;

/** An exchange that a search found, and how well it fits, from 0 to 1. */
public final class Found {
  private final Said said;
  private final double score;
  private final Query query;

  Found(Said said, double score, Query query) {
    this.said = said;
    this.score = score;
    this.query = query;
  }

  public Said said() {
    return said;
  }

  public double score() {
    return Math.round(score * 1000) / 1000.0;
  }

  /** The part of one of the exchange's texts that matched, on one line, with the matches marked. */
  public String excerpt(String text, int most, String open, String close) {
    return Excerpt.of(text, query, most, open, close);
  }
}
