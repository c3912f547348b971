package dev.jevmem.state;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The embeddings of rows, each computed once and kept. */
public final class Embeddings {
  private static final int HELD = 30_000;

  private final Database database;
  private final String model = Encoder.version();
  private final Map<String, float[]> held = new HashMap<>();
  private @Nullable String lastText;
  private float[] lastVector = new float[0];

  public Embeddings(Database database) {
    this.database = database;
  }

  /** A unit vector. */
  public float[] of(String text) {
    return known(text).orElseGet(() -> compute(text));
  }

  /** The same for a text that may never become a row, and so is not kept. */
  public float[] passing(String text) {
    if (!text.equals(lastText)) {
      lastVector = Encoder.shared().run(Input.row(text)).embedding();
      lastText = text;
    }
    return lastVector;
  }

  /** The embedding, if it needs no computing. */
  public Optional<float[]> known(String text) {
    if (held.size() > HELD) {
      held.clear();
    }
    return Optional.ofNullable(held.computeIfAbsent(text, this::stored));
  }

  private float @Nullable [] stored(String text) {
    byte[] bytes =
        database
            .first(
                "SELECT vector FROM embeddings WHERE key = ?",
                row -> row.getBytes(1),
                Ids.of(16, model, text))
            .orElse(null);
    if (bytes == null) {
      return null;
    }
    float[] vector = new float[bytes.length / Float.BYTES];
    ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
    return vector;
  }

  private float[] compute(String text) {
    float[] vector = passing(text);
    ByteBuffer bytes = ByteBuffer.allocate(vector.length * Float.BYTES);
    bytes.asFloatBuffer().put(vector);
    try {
      database.run(
          "INSERT OR IGNORE INTO embeddings VALUES (?, ?)", Ids.of(16, model, text), bytes.array());
    } catch (Failure busy) {
      // It can be computed again.
    }
    held.put(text, vector);
    return vector;
  }

  public static double similarity(float[] a, float[] b) {
    float sum = 0;
    for (int i = 0; i < a.length; i += 4) {
      // Four at a time, since each addition to the sum must wait for the one before.
      sum += (a[i] * b[i] + a[i + 1] * b[i + 1]) + (a[i + 2] * b[i + 2] + a[i + 3] * b[i + 3]);
    }
    return sum;
  }
}
