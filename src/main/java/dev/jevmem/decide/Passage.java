package dev.jevmem.decide;

import dev.jevmem.encoder.Input;
import dev.jevmem.encoder.WordPiece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The part of an exchange that the encoder reads: its likeliest sentences, within a token budget.
 */
public record Passage(List<Piece> pieces, Input input) {
  private static final int USER_TOKENS = 176;
  private static final int REPLY_TOKENS = 128;
  private static final int SHORT_MESSAGE = 40;
  // A short message can take its whole meaning from the reply before it. A long one seldom does.
  private static final int PREVIOUS_TOKENS_IF_SHORT = 112;
  private static final int PREVIOUS_TOKENS_IF_LONG = 40;
  private static final int SENTENCE_TOKENS = 96;
  private static final int MOST_TRIED = 40;

  /**
   * A chosen sentence.
   *
   * @param index its place among all the exchange's sentences
   * @param firstToken where its tokens start in the input
   */
  public record Piece(Sentence sentence, int index, List<WordPiece.Token> tokens, int firstToken) {}

  /** A message with nothing around it. */
  static Passage of(String message) {
    Exchange exchange = new Exchange(message, "", "");
    List<Sentence> sentences = Sentence.split(exchange);
    return of(exchange, sentences, new double[sentences.size()]);
  }

  /** {@code scores} are the first tier's, one for each sentence. */
  public static Passage of(Exchange exchange, List<Sentence> sentences, double[] scores) {
    Predicate<Sentence> rejected = Menu.rejected(exchange);
    List<Piece> pieces = new ArrayList<>();
    List<Input.Part> parts = new ArrayList<>();
    int position = 1;
    for (Exchange.Source source : Exchange.Source.values()) {
      int budget =
          switch (source) {
            case USER -> USER_TOKENS;
            case PREVIOUS ->
                parts.get(0).tokens().size() <= SHORT_MESSAGE
                    ? PREVIOUS_TOKENS_IF_SHORT
                    : PREVIOUS_TOKENS_IF_LONG;
            case REPLY -> REPLY_TOKENS;
          };
      List<Integer> ranked =
          new ArrayList<>(
              IntStream.range(0, sentences.size())
                  .filter(
                      i -> sentences.get(i).source() == source && !rejected.test(sentences.get(i)))
                  .boxed()
                  .toList());
      if (ranked.size() > 1) {
        // The opening of a message sets its frame, and the end of the reply before is what it
        // answers.
        Integer anchor = ranked.remove(source == Exchange.Source.PREVIOUS ? ranked.size() - 1 : 0);
        ranked.sort(Comparator.comparingDouble(i -> -scores[i]));
        ranked.add(source == Exchange.Source.USER ? 0 : 1, anchor);
      }
      List<WordPiece.Token> all = new ArrayList<>();
      for (Map.Entry<Integer, List<WordPiece.Token>> chosen :
          choose(exchange.text(source), sentences, ranked, budget).entrySet()) {
        pieces.add(
            new Piece(
                sentences.get(chosen.getKey()),
                chosen.getKey(),
                chosen.getValue(),
                position + all.size()));
        all.addAll(chosen.getValue());
      }
      parts.add(new Input.Part(Input.Role.valueOf(source.name()), all));
      position += all.size() + 1;
    }
    return new Passage(pieces, Input.of(parts));
  }

  private static TreeMap<Integer, List<WordPiece.Token>> choose(
      String text, List<Sentence> sentences, List<Integer> ranked, int budget) {
    TreeMap<Integer, List<WordPiece.Token>> chosen = new TreeMap<>();
    int left = budget;
    for (int index : ranked.subList(0, Math.min(ranked.size(), MOST_TRIED))) {
      Sentence sentence = sentences.get(index);
      List<WordPiece.Token> tokens =
          WordPiece.tokens(text, sentence.start(), sentence.end(), SENTENCE_TOKENS);
      if (!tokens.isEmpty() && tokens.size() <= left) {
        chosen.put(index, tokens);
        left -= tokens.size();
      }
    }
    return chosen;
  }
}
