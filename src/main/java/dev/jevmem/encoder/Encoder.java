package dev.jevmem.encoder;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fine-tuned transformer. It is loaded once, when first needed. */
public final class Encoder {
  private static final String VERSION = ModelFiles.version("encoder");
  private static @Nullable Encoder shared;
  private static int threads = 2;

  private final Onnx model = new Onnx("encoder", threads);

  /**
   * What one pass gives. The input's roles say which parts mean anything. All but the embedding are
   * calibrated probabilities.
   *
   * @param turn skip, save, injection
   * @param relation unrelated, replaces, restates, adds, finishes
   * @param admission supported, unsupported, overstated, temporary, unclear
   * @param tokens for each token: in a fact, first of a fact, then each kind
   */
  public record Output(
      float[] turn, float[] relation, float[][] tokens, float[] embedding, float[] admission) {}

  private Encoder() {}

  public static synchronized Encoder shared() {
    if (shared == null) {
      shared = new Encoder();
    }
    return shared;
  }

  /**
   * For a process that will run many passes side by side, before the first. Two threads make one
   * pass faster, but waste a part of each core.
   */
  public static synchronized void preferThroughput() {
    threads = 1;
  }

  /** Differs for each trained model, so that stored embeddings are not mixed. */
  public static String version() {
    return VERSION;
  }

  public Output run(Input input) {
    List<float[]> outputs = model.run(input);
    float[][] tokens = new float[input.ids().length][];
    int width = outputs.get(2).length / tokens.length;
    Arrays.setAll(tokens, i -> Arrays.copyOfRange(outputs.get(2), i * width, (i + 1) * width));
    return new Output(outputs.get(0), outputs.get(1), tokens, outputs.get(3), outputs.get(4));
  }
}
