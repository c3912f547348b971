package dev.jevmem.history;

import dev.jevmem.encoder.Topics;
import dev.jevmem.state.Database;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.LongStream;

/**
 * The topics of the turns' passages. Each is stored twice: in a byte for each dimension, and as a
 * sketch of one bit for each. A search ranks every sketch, which is quick, and reads the bytes of
 * only the best.
 */
final class Vectors {
  private static final int BIT_WORDS = Topics.SIZE / Long.SIZE;
  // A sketch is the turn's seq, its time and the bits.
  private static final int BITS_AT = 2;
  private static final int SKETCH_WORDS = BITS_AT + BIT_WORDS;
  private static final int SKETCH_BYTES = SKETCH_WORDS * Long.BYTES;
  // No dimension of a unit vector of this model comes near a half.
  private static final float SCALE = 254;
  // Not quite half of the dimensions are smaller.
  private static final float WEAK = 0.03f;
  private static final double NEAREST_SHARE = 0.75;

  private final Database database;
  private long[] sketches = new long[0];
  private long lastRead;

  private record Near(long seq, int score) {}

  Vectors(Database database) {
    this.database = database;
  }

  void put(long seq, Instant ts, List<float[]> topics) {
    ByteBuffer bytes = ByteBuffer.allocate(topics.size() * Topics.SIZE);
    ByteBuffer sketched = ByteBuffer.allocate(topics.size() * SKETCH_BYTES);
    for (float[] topic : topics) {
      sketched.putLong(seq).putLong(ts.toEpochMilli());
      LongStream.of(bits(topic)).forEach(sketched::putLong);
      for (float value : topic) {
        bytes.put((byte) Math.max(-127, Math.min(127, Math.round(value * SCALE))));
      }
    }
    database.run("INSERT OR REPLACE INTO history_vectors VALUES (?, ?)", seq, bytes.array());
    database.run(
        "INSERT OR REPLACE INTO history_sketches (seq, sketches) VALUES (?, ?)",
        seq,
        sketched.array());
  }

  private static long[] bits(float[] topic) {
    long[] bits = new long[BIT_WORDS];
    for (int i = 0; i < Topics.SIZE; i++) {
      bits[i / Long.SIZE] |= topic[i] > 0 ? 1L << (i % Long.SIZE) : 0;
    }
    return bits;
  }

  void remove(long seq) {
    database.run("DELETE FROM history_vectors WHERE seq = ?", seq);
    database.run("DELETE FROM history_sketches WHERE seq = ?", seq);
  }

  /**
   * The turns that are likely to be nearest. Some may have been removed since their sketches were
   * read.
   */
  List<Long> near(float[] topic, Instant since, int most) {
    long[] signs = bits(topic);
    long[] strong = strongest(topic);
    long[] all = sketches;
    PriorityQueue<Near> best = new PriorityQueue<>(Comparator.comparingInt(Near::score));
    int least = Integer.MIN_VALUE;
    for (int at = 0; at < all.length; at += SKETCH_WORDS) {
      int score = 0;
      for (int i = 0; i < BIT_WORDS; i++) {
        score -= Long.bitCount((all[at + BITS_AT + i] ^ signs[i]) & strong[i]);
      }
      if (score > least && all[at + 1] >= since.toEpochMilli()) {
        best.add(new Near(all[at], score));
        least = best.size() > most ? best.remove().score : least;
      }
    }
    return best.stream().map(Near::seq).distinct().toList();
  }

  /** The dimensions that count: where the query is near zero, a sign is only noise. */
  private static long[] strongest(float[] topic) {
    float[] excess = new float[Topics.SIZE];
    for (int i = 0; i < Topics.SIZE; i++) {
      excess[i] = Math.abs(topic[i]) - WEAK;
    }
    return bits(excess);
  }

  /**
   * As one value, since a row at a time would take longer than the search. False if there are none
   * at all.
   */
  boolean readNewSketches() {
    database
        .list(
            "SELECT CAST(group_concat(sketches, '') AS BLOB), max(id) FROM history_sketches WHERE id > ? HAVING count(*) > 0",
            row -> Map.entry(row.getBytes(1), row.getLong(2)),
            lastRead)
        .forEach(
            added -> {
              LongBuffer words = ByteBuffer.wrap(added.getKey()).asLongBuffer();
              int known = sketches.length;
              sketches = Arrays.copyOf(sketches, known + words.remaining());
              words.get(sketches, known, words.remaining());
              lastRead = added.getValue();
            });
    return sketches.length > 0;
  }

  /**
   * A blend of the cosines of the turn's nearest passage and of all of it. Empty if the turn has
   * not been embedded.
   */
  Optional<Double> similarity(float[] topic, long seq) {
    return database
        .first("SELECT vectors FROM history_vectors WHERE seq = ?", row -> row.getBytes(1), seq)
        .map(bytes -> similarity(topic, bytes));
  }

  private static double similarity(float[] topic, byte[] passages) {
    int[] whole = new int[Topics.SIZE];
    float nearest = -SCALE;
    float total = 0;
    for (int start = 0; start + Topics.SIZE <= passages.length; start += Topics.SIZE) {
      float sum = 0;
      for (int i = 0; i < Topics.SIZE; i++) {
        sum += topic[i] * passages[start + i];
        whole[i] += passages[start + i];
      }
      nearest = Math.max(nearest, sum);
      total += sum;
    }
    long squares = 1;
    for (int value : whole) {
      squares += (long) value * value;
    }
    return NEAREST_SHARE * nearest / SCALE
        + (1 - NEAREST_SHARE) * total / Math.sqrt((double) squares);
  }
}
