package dev.jevmem.decide;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a decider found in an exchange.
 *
 * @param decider who decided: the first tier, the encoder, or one of Jev's tiers
 * @param reason why there is no fact, should none be saved
 * @param facts strongest first
 * @param replaces the rows that the first fact replaces, or null to let the pair model say
 */
public record Decision(
    String decider,
    Verdict verdict,
    String reason,
    List<Fact> facts,
    List<Score> scores,
    @Nullable List<String> replaces) {

  public static final int MOST_FACTS = 4;

  /** What is to be done with the facts. */
  public enum Verdict {
    SAVE,
    /** They are too doubtful to save, unless they replace a row. */
    ONLY_AS_REVERSAL,
    SKIP,
    /** The exchange must change nothing at all. */
    INJECTION
  }

  public static Decision nothing(
      String decider, Verdict verdict, String reason, List<Score> scores) {
    return new Decision(decider, verdict, reason, List.of(), scores, null);
  }

  /** Whoever decided, a fact that shows a known sign of steering voids the whole exchange. */
  public Decision guarded() {
    return facts.stream()
        .flatMap(fact -> Steering.sign(fact.context()).stream())
        .findFirst()
        .map(sign -> nothing(decider, Verdict.INJECTION, sign, scores))
        .orElse(this);
  }

  /** The same decision, with a note on how its decider came to make it. */
  public Decision noting(String note) {
    return new Decision(decider + " (" + note + ")", verdict, reason, facts, scores, replaces);
  }
}
