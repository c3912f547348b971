package dev.jevmem.history;

import dev.jevmem.encoder.Topics;
import dev.jevmem.state.Database;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;

/**
 * The turns' topics. Each is stored twice: in a byte for each dimension, and as a sketch of one bit
 * for each. A search ranks every sketch, which is quick, and reads the bytes of only the best.
 */
final class Vectors {
  private static final int BIT_BYTES = Topics.SIZE / Byte.SIZE;
  // A sketch is the turn's seq, its time and the bits.
  private static final int BITS_AT = 2 * Long.BYTES;
  private static final int SKETCH_BYTES = BITS_AT + BIT_BYTES;
  // No dimension of a unit vector of this model comes near a half.
  private static final float SCALE = 254;

  private final Database database;
  private byte[] sketches = new byte[0];
  private long lastRead;

  private record Near(long seq, float score) {}

  Vectors(Database database) {
    this.database = database;
  }

  void put(long seq, Instant ts, float[] topic) {
    byte[] bytes = new byte[Topics.SIZE];
    byte[] sketch =
        ByteBuffer.allocate(SKETCH_BYTES).putLong(seq).putLong(ts.toEpochMilli()).array();
    for (int i = 0; i < Topics.SIZE; i++) {
      bytes[i] = (byte) Math.max(-127, Math.min(127, Math.round(topic[i] * SCALE)));
      sketch[BITS_AT + i / Byte.SIZE] |= (byte) (topic[i] > 0 ? 1 << (i % Byte.SIZE) : 0);
    }
    database.run("INSERT OR REPLACE INTO history_vectors VALUES (?, ?)", seq, bytes);
    database.run(
        "INSERT OR REPLACE INTO history_sketches (seq, sketches) VALUES (?, ?)", seq, sketch);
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
    float[] worth = worthOfEachByte(topic);
    ByteBuffer all = ByteBuffer.wrap(sketches);
    PriorityQueue<Near> best = new PriorityQueue<>(Comparator.comparingDouble(Near::score));
    float least = Float.NEGATIVE_INFINITY;
    for (int at = 0; at < sketches.length; at += SKETCH_BYTES) {
      float score = score(sketches, at + BITS_AT, worth);
      if (score > least && all.getLong(at + Long.BYTES) >= since.toEpochMilli()) {
        best.add(new Near(all.getLong(at), score));
        least = best.size() > most ? best.remove().score : least;
      }
    }
    return best.stream().map(Near::seq).toList();
  }

  private static float score(byte[] sketches, int at, float[] worth) {
    float sum = 0;
    for (int i = 0; i < BIT_BYTES; i += 2) {
      sum +=
          worth[(i << 8) | (sketches[at + i] & 0xff)]
              + worth[((i + 1) << 8) | (sketches[at + i + 1] & 0xff)];
    }
    return sum;
  }

  /** For each place in a sketch and each byte that can stand there, the sum of its dimensions. */
  private static float[] worthOfEachByte(float[] topic) {
    float[] worth = new float[BIT_BYTES << 8];
    for (int i = 0; i < worth.length; i++) {
      int bits = i & 0xff;
      worth[i] =
          bits == 0
              ? 0
              : worth[i & (i - 1)]
                  + topic[(i >> 8) * Byte.SIZE + Integer.numberOfTrailingZeros(bits)];
    }
    return worth;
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
              sketches =
                  ByteBuffer.allocate(sketches.length + added.getKey().length)
                      .put(sketches)
                      .put(added.getKey())
                      .array();
              lastRead = added.getValue();
            });
    return sketches.length > 0;
  }

  /** The cosine, if the turn has been embedded. */
  Optional<Double> similarity(float[] topic, long seq) {
    return database
        .first("SELECT vectors FROM history_vectors WHERE seq = ?", row -> row.getBytes(1), seq)
        .map(
            bytes -> {
              float sum = 0;
              for (int i = 0; i < Topics.SIZE; i++) {
                sum += topic[i] * bytes[i];
              }
              return (double) sum / SCALE;
            });
  }
}
