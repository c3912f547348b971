package dev.jevmem.encoder;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.jevmem.base.Failure;
import dev.jevmem.base.JarCache;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A model from the class path, on ONNX Runtime. Several threads may run it at once. */
final class Onnx implements AutoCloseable {
  private final OrtEnvironment environment;
  private final OrtSession session;

  Onnx(String name, int threads) {
    String file = name + ".onnx";
    try {
      environment = environment();
      try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
        options.setIntraOpNumThreads(Math.min(threads, Runtime.getRuntime().availableProcessors()));
        // Threads that spin between calls would burn the CPU of an idle observer.
        options.addConfigEntry("session.force_spinning_stop", "1");
        // In the arena, the weights would keep their place after they have been repacked.
        options.addConfigEntry("session.use_device_allocator_for_initializers", "1");
        // From a file, the weights never pass through the Java heap.
        Optional<Path> cached =
            JarCache.unpack(name + "-" + ModelFiles.version(name), () -> ModelFiles.FOLDER, file);
        session =
            cached.isPresent()
                ? environment.createSession(cached.get().resolve(file).toString(), options)
                : environment.createSession(ModelFiles.read(file), options);
      }
    } catch (OrtException | LinkageError e) {
      throw new Failure(
          "cannot load ONNX Runtime ("
              + e.getMessage()
              + "); jevmem needs 64-bit Linux with glibc, macOS or Windows",
          e);
    }
  }

  private static synchronized OrtEnvironment environment() throws OrtException {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    String platform =
        (os.contains("mac") ? "osx" : os.contains("win") ? "win" : "linux")
            + (System.getProperty("os.arch").equals("aarch64") ? "-aarch64" : "-x64");
    JarCache.unpack(
            "onnxruntime-1.20.0",
            () -> "/ai/onnxruntime/native/" + platform,
            System.mapLibraryName("onnxruntime"),
            System.mapLibraryName("onnxruntime4j_jni"))
        .ifPresent(folder -> System.setProperty("onnxruntime.native.path", folder.toString()));
    OrtEnvironment environment =
        OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_ERROR);
    environment.setTelemetry(false);
    return environment;
  }

  /**
   * Each output, flattened. One sequence at a time: quantisation scales by the batch, so company
   * would change the answer.
   */
  List<float[]> run(Input input) {
    try (OnnxTensor ids = tensor(input.ids());
        OnnxTensor types = tensor(input.types());
        OrtSession.Result result = session.run(Map.of("ids", ids, "types", types))) {
      return IntStream.range(0, result.size())
          .mapToObj(i -> ((OnnxTensor) result.get(i)).getFloatBuffer().array())
          .toList();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }

  private OnnxTensor tensor(long[] values) throws OrtException {
    return OnnxTensor.createTensor(
        environment, LongBuffer.wrap(values), new long[] {1, values.length});
  }

  @Override
  public void close() {
    try {
      session.close();
    } catch (OrtException e) {
      throw new IllegalStateException(e);
    }
  }
}
