package dev.jevmem.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.jevmem.base.Failure;
import dev.jevmem.base.JarCache;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fine-tuned transformer, on ONNX Runtime. It is loaded once, when first needed. */
public final class Encoder {
  private static final String FILE = "encoder.onnx";
  private static final String VERSION = new String(ModelFiles.read("version.txt"), UTF_8).strip();
  private static @Nullable Encoder shared;

  private final OrtEnvironment environment;
  private final OrtSession session;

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

  private Encoder() throws OrtException {
    unpackRuntime();
    environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
    environment.setTelemetry(false);
    try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
      options.setIntraOpNumThreads(Math.min(2, Runtime.getRuntime().availableProcessors()));
      // Threads that spin between calls would burn the CPU of an idle observer.
      options.addConfigEntry("session.force_spinning_stop", "1");
      // From a file, the weights never pass through the Java heap.
      Optional<Path> folder = JarCache.unpack("encoder-" + version(), ModelFiles.FOLDER, FILE);
      session =
          folder.isPresent()
              ? environment.createSession(folder.get().resolve(FILE).toString(), options)
              : environment.createSession(ModelFiles.read(FILE), options);
    }
  }

  public static synchronized Encoder shared() {
    if (shared == null) {
      try {
        shared = new Encoder();
      } catch (OrtException | LinkageError e) {
        throw new Failure(
            "cannot load ONNX Runtime ("
                + e.getMessage()
                + "); jevmem needs 64-bit Linux with glibc, macOS or Windows",
            e);
      }
    }
    return shared;
  }

  /** Differs for each trained model, so that stored embeddings are not mixed. */
  public static String version() {
    return VERSION;
  }

  private static void unpackRuntime() {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String platform =
        (os.contains("mac") ? "osx" : os.contains("win") ? "win" : "linux")
            + (System.getProperty("os.arch").equals("aarch64") ? "-aarch64" : "-x64");
    JarCache.unpack(
            "onnxruntime-1.20.0",
            "/ai/onnxruntime/native/" + platform,
            System.mapLibraryName("onnxruntime"),
            System.mapLibraryName("onnxruntime4j_jni"))
        .ifPresent(folder -> System.setProperty("onnxruntime.native.path", folder.toString()));
  }

  /** One input at a time: quantisation scales by the batch, so company would change the answer. */
  public Output run(Input input) {
    long[] shape = {1, input.ids().length};
    try (OnnxTensor ids =
            OnnxTensor.createTensor(environment, LongBuffer.wrap(input.ids()), shape);
        OnnxTensor types =
            OnnxTensor.createTensor(environment, LongBuffer.wrap(input.types()), shape);
        OrtSession.Result result = session.run(Map.of("ids", ids, "types", types))) {
      return new Output(
          (float[]) result.get(0).getValue(),
          (float[]) result.get(1).getValue(),
          (float[][]) result.get(2).getValue(),
          (float[]) result.get(3).getValue(),
          (float[]) result.get(4).getValue());
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
