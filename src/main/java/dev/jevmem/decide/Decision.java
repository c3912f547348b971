package dev.jevmem.decide;

import java.util.List;

/**
 * What the decider found in an exchange.
 *
 * @param facts strongest first
 * @param onlyAsReversal whether the facts are too doubtful to save, unless they replace a row
 */
public record Decision(
    List<Fact> facts,
    boolean onlyAsReversal,
    boolean injection,
    String reason,
    List<Score> scores) {}
