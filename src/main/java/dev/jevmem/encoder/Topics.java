package dev.jevmem.encoder;

import dev.jevmem.base.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a text is about, as a unit vector from a model trained to match searches to exchanges. The
 * {@link Encoder} has learned to match rows, and finds a paraphrased exchange less than half as
 * often.
 */
public final class Topics implements AutoCloseable {
  public static final int SIZE = 384;

  private static final int PASSAGE_TOKENS = 96;
  private static final int MOST_PASSAGES = 9;
  private static final int READ_CHARS = 4000;
  // The model reads prose. Identifiers are opened up, and markup is dropped.
  private static final Pattern BREAK =
      Pattern.compile("(?<=[a-z])(?=[A-Z])|[^\\p{L}\\p{N}\\p{M}.,?:']++|(?<=\\w)\\.(?=\\w)");

  private static @Nullable Topics shared;

  // One thread, so that indexing in the background leaves a core to the person.
  private final Onnx model = new Onnx("topics", 1);

  /** One that its owner can close again. */
  public Topics() {}

  public static synchronized Topics shared() {
    if (shared == null) {
      shared = new Topics();
    }
    return shared;
  }

  /** An exchange in pieces that the model reads well. A long message leaves room for the reply. */
  public static List<long[]> passages(String message, String reply) {
    int budget = MOST_PASSAGES * PASSAGE_TOKENS;
    List<Integer> answer = ids(reply);
    List<Integer> ids =
        new ArrayList<>(ends(ids(message), Math.max(budget / 2, budget - answer.size())));
    ids.addAll(ends(answer, budget - ids.size()));
    int count = Math.max(1, Math.round((float) ids.size() / PASSAGE_TOKENS));
    return IntStream.range(0, count)
        .mapToObj(i -> framed(ids.subList(i * ids.size() / count, (i + 1) * ids.size() / count)))
        .toList();
  }

  private static List<Integer> ids(String text) {
    String read =
        text.length() <= 2 * READ_CHARS
            ? text
            : Texts.head(text, READ_CHARS) + " " + Texts.tail(text, READ_CHARS);
    return WordPiece.tokens(BREAK.matcher(read).replaceAll(" "), Integer.MAX_VALUE).stream()
        .map(WordPiece.Token::id)
        .filter(WordPiece::isStandard)
        .toList();
  }

  /** In a long text, the point is at the start or at the end. */
  private static List<Integer> ends(List<Integer> ids, int most) {
    return ids.size() <= most
        ? ids
        : Stream.concat(
                ids.stream().limit(most - most / 2), ids.stream().skip(ids.size() - most / 2))
            .toList();
  }

  private static long[] framed(List<Integer> ids) {
    return Stream.of(List.of(WordPiece.START), ids, List.of(WordPiece.SEPARATOR))
        .flatMap(List::stream)
        .mapToLong(id -> id)
        .toArray();
  }

  public static long[] query(String text) {
    return framed(ends(ids(text), PASSAGE_TOKENS));
  }

  public float[] ofQuery(String text) {
    return of(query(text));
  }

  public float[] of(long[] passage) {
    return model.run(new Input(passage, new long[passage.length])).get(0);
  }

  @Override
  public void close() {
    model.close();
  }
}
