package dev.jevmem.decide;

import dev.jevmem.base.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The smallest stretch of a sentence that a row takes or leaves, with the encoder's view of it.
 *
 * @param sentence the sentence's place among all those of the exchange
 * @param inFact the mean probability that its tokens lie in a fact
 * @param opensFact the probability that a fact starts at one of its first tokens
 */
record Clause(
    Exchange.Source source,
    int sentence,
    int start,
    int end,
    int tokens,
    double inFact,
    double opensFact,
    double[] kinds) {
  private static final int FIRST_KIND = 2;
  private static final int OPENING_TOKENS = 4;
  private static final Pattern BREAK =
      Pattern.compile(
          "(?i)(?<=[,;:]|[:;]\\*\\*) +(?=\\S)|(?<= [—–-]) +|(?<=[，；：、])|(?<=\\w—)| +(?=(?:oh and|and also|and btw|btw|by the way|anyway|and then|and from now on|and remember|also)\\b)");

  static List<Clause> of(Passage.Piece piece, float[][] probabilities) {
    Sentence sentence = piece.sentence();
    List<Integer> cuts = new ArrayList<>();
    BREAK
        .matcher(sentence.text())
        .results()
        .map(MatchResult::end)
        .filter(cut -> isOutsideBrackets(sentence.text(), cut))
        .forEach(cut -> cuts.add(sentence.start() + cut));
    cuts.add(sentence.end());
    List<Clause> clauses = new ArrayList<>();
    int start = sentence.start();
    int next = 0;
    for (int end : cuts) {
      int first = next;
      while (next < piece.tokens().size() && piece.tokens().get(next).start() < end) {
        next++;
      }
      if (next > first) {
        clauses.add(
            of(
                piece,
                start,
                end,
                Arrays.copyOfRange(
                    probabilities, piece.firstToken() + first, piece.firstToken() + next)));
        start = end;
      }
    }
    return clauses;
  }

  private static Clause of(Passage.Piece piece, int start, int end, float[][] tokens) {
    double inFact = 0;
    double opens = 0;
    double[] kinds = new double[Kind.values().length];
    for (int i = 0; i < tokens.length; i++) {
      inFact += tokens[i][0];
      opens = i < OPENING_TOKENS ? Math.max(opens, tokens[i][1]) : opens;
      for (int kind = 0; kind < kinds.length; kind++) {
        kinds[kind] += tokens[i][0] * tokens[i][FIRST_KIND + kind];
      }
    }
    return new Clause(
        piece.sentence().source(),
        piece.index(),
        start,
        end,
        tokens.length,
        inFact / tokens.length,
        opens,
        kinds);
  }

  private static boolean isOutsideBrackets(String text, int cut) {
    String before = text.substring(0, cut);
    return before.lastIndexOf('(') <= before.lastIndexOf(')')
        && before.chars().filter(c -> c == '`').count() % 2 == 0;
  }

  /** A clause of a word or two is seldom a fact, however sure the encoder is of it. */
  double strength() {
    return inFact * tokens / (tokens + 1.5);
  }
}
