package dev.jevmem.decide;

import dev.jevmem.base.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Chooses the words of each fact: its strongest clause, and the neighbours that belong with it. */
final class Spans {
  private static final int ROW_CHARS = 200;
  private static final int CONTEXT_CHARS = 260;
  // How likely a neighbour must be, beside the strongest clause. Cutting a sentence can lose its
  // point.
  private static final double SAME_SENTENCE = 0.15;
  private static final double NEXT_SENTENCE = 0.35;
  private static final double LEAST_NEIGHBOUR = 0.1;
  private static final Pattern DANGLING =
      Pattern.compile(
          "(?i)\\W*(?:(?:so|and|but) )?(?:it|its|it's|that's|they|those|(?:that|this) (?:is|was|one|means|goes|applies|makes|causes)|because|which)\\b");

  private final Exchange exchange;
  private final List<Clause> clauses = new ArrayList<>();
  private final BitSet used = new BitSet();

  Spans(Exchange exchange, Passage passage, float[][] probabilities) {
    this.exchange = exchange;
    passage.pieces().forEach(piece -> clauses.addAll(Clause.of(piece, probabilities)));
  }

  /**
   * The strongest fact, and any other that is at least {@code extraMin} likely.
   *
   * @param alone how likely a sentence of the person's is to last, read with nothing around it
   */
  List<Fact> facts(double confidence, double extraMin, ToDoubleFunction<Integer> alone) {
    List<Fact> facts = new ArrayList<>();
    // Where the person has said it themselves, the agent's tidier echo must not win.
    double agentShare =
        clauses.stream()
                .anyMatch(
                    clause ->
                        clause.source() == Exchange.Source.USER
                            && clause.inFact() >= 0.35
                            && clause.tokens() >= 4)
            ? 0.4
            : 1;
    List<Integer> seeds =
        IntStream.range(0, clauses.size())
            .boxed()
            .sorted(
                Comparator.comparingDouble(
                    i ->
                        -clauses.get(i).strength()
                            * (clauses.get(i).source() == Exchange.Source.USER ? 1 : agentShare)))
            .toList();
    for (int seed : seeds) {
      Clause clause = clauses.get(seed);
      if (facts.isEmpty()) {
        facts.add(grow(seed, clause.inFact(), confidence));
      } else if (!used.get(seed) && clause.tokens() >= 4 && facts.size() < Decision.MOST_FACTS) {
        // Having found one fact, the encoder tends to overlook the next.
        boolean overlooked =
            clause.inFact() < extraMin
                && clause.source() == Exchange.Source.USER
                && isApart(clause)
                && facts.get(0).source() == Exchange.Source.USER;
        double likely = overlooked ? alone.applyAsDouble(clause.sentence()) : clause.inFact();
        if (likely < extraMin) {
          continue;
        }
        Fact extra = grow(seed, overlooked ? 0 : clause.inFact(), confidence * likely);
        // The reply to a stated fact mostly says it again.
        if (extra.source() == facts.get(0).source()
            || extra.source() == Exchange.Source.USER
            || extra.kind().isFinding() != facts.get(0).kind().isFinding()) {
          facts.add(extra);
        }
      }
    }
    return facts;
  }

  /**
   * Whether the clause's sentence is free, and is not the one right after a fact, which is mostly
   * its reason.
   */
  private boolean isApart(Clause clause) {
    return used.stream()
        .mapToObj(clauses::get)
        .noneMatch(
            taken ->
                taken.source() == clause.source()
                    && (taken.sentence() == clause.sentence()
                        || (taken.sentence() == clause.sentence() - 1
                            && clause.opensFact() < 0.05)));
  }

  /** Neighbours are measured against {@code peak}; with none, the whole sentence is taken. */
  private Fact grow(int seed, double peak, double confidence) {
    int from = seed;
    int to = seed;
    while (belongs(from - 1, from, peak)) {
      from--;
    }
    while (belongs(to + 1, to, peak)) {
      to++;
    }
    if (isNextTo(from - 1, from)
        && !used.get(from - 1)
        && DANGLING.matcher(text(from, from)).lookingAt()) {
      int sentence = clauses.get(from - 1).sentence();
      while (from > 0 && clauses.get(from - 1).sentence() == sentence && !used.get(from - 1)) {
        from--;
      }
    }
    used.set(from, to + 1);
    int[] kept = fit(from, to);
    return new Fact(
        kind(from, to),
        clauses.get(seed).source(),
        text(kept[0], kept[1]),
        context(kept[0], kept[1]),
        confidence);
  }

  private boolean belongs(int neighbour, int edge, double peak) {
    if (!isNextTo(neighbour, edge) || used.get(neighbour)) {
      return false;
    }
    Clause left = clauses.get(Math.min(neighbour, edge));
    Clause right = clauses.get(Math.max(neighbour, edge));
    boolean sameSentence = left.sentence() == right.sentence();
    boolean twoFacts = right.opensFact() > (sameSentence ? 0.8 : 0.6) && left.inFact() > 0.5;
    // Beside an overlooked fact every sentence looks as likely.
    return !twoFacts
        && (sameSentence || clauses.get(neighbour).inFact() >= LEAST_NEIGHBOUR)
        && clauses.get(neighbour).inFact() >= peak * (sameSentence ? SAME_SENTENCE : NEXT_SENTENCE);
  }

  private boolean isNextTo(int neighbour, int edge) {
    return neighbour >= 0
        && neighbour < clauses.size()
        && clauses.get(neighbour).source() == clauses.get(edge).source()
        && Math.abs(clauses.get(neighbour).sentence() - clauses.get(edge).sentence()) <= 1;
  }

  /**
   * Drops weak clauses from the start while the words are too long for a row. Their end is cut
   * later.
   */
  private int[] fit(int from, int to) {
    int first = from;
    int last = to;
    while (first < last && text(first, last).replace("*", "").length() > ROW_CHARS) {
      if (clauses.get(first).inFact() < 0.8 * clauses.get(last).inFact()) {
        first++;
      } else if (text(first, last - 1).length() > 0.8 * ROW_CHARS) {
        last--;
      } else {
        break;
      }
    }
    return new int[] {first, last};
  }

  private Kind kind(int from, int to) {
    Kind[] kinds = Kind.values();
    int best = 0;
    double[] sums = new double[kinds.length];
    for (int kind = 0; kind < kinds.length; kind++) {
      for (Clause clause : clauses.subList(from, to + 1)) {
        sums[kind] += clause.kinds()[kind];
      }
      best = sums[kind] > sums[best] ? kind : best;
    }
    return kinds[best];
  }

  /** Widens the words by whole clauses, as far as there is room, but not into another fact. */
  private String context(int from, int to) {
    int first = from;
    int last = to;
    if (clauses.get(from).source() == Exchange.Source.USER) {
      while (isContext(first - 1, first) && text(first - 1, last).length() <= CONTEXT_CHARS) {
        first--;
      }
      while (isContext(last + 1, last) && text(first, last + 1).length() <= CONTEXT_CHARS) {
        last++;
      }
    }
    return text(first, last);
  }

  private boolean isContext(int neighbour, int edge) {
    return isNextTo(neighbour, edge) && clauses.get(neighbour).inFact() < 0.6;
  }

  private String text(int from, int to) {
    return exchange
        .text(clauses.get(from).source())
        .substring(clauses.get(from).start(), clauses.get(to).end())
        .strip();
  }
}
