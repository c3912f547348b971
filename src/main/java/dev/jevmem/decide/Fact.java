package dev.jevmem.decide;

import dev.jevmem.base.Kind;

/**
 * Words from an exchange that may be worth keeping.
 *
 * @param context the words with what stands around them, where a change of mind often shows
 */
public record Fact(
    Kind kind, Exchange.Source source, String words, String context, double confidence) {

  /** The same words, as someone else sees them. */
  public Fact judged(Kind as, double sureness) {
    return new Fact(as, source, words, context, sureness);
  }

  /** An answer given in a form means little without its question, so the row holds both. */
  public Fact answering(String question, String answer) {
    if (source == Exchange.Source.REPLY
        || (source == Exchange.Source.USER && words.length() > 60)) {
      return this;
    }
    String both = question.lines().findFirst().orElse("") + " " + answer;
    return new Fact(kind, Exchange.Source.USER, both, both, confidence);
  }
}
