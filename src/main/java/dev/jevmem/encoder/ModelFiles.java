package dev.jevmem.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The trained models, which ship in the jar. */
public final class ModelFiles {
  static final String FOLDER = "/dev/jevmem/model";

  private ModelFiles() {}

  /** Differs for each trained model. */
  static String version(String model) {
    return new String(read(model + ".version"), UTF_8).strip();
  }

  public static byte[] read(String name) {
    try (InputStream in = ModelFiles.class.getResourceAsStream(FOLDER + "/" + name)) {
      if (in == null) {
        throw new Failure("the jar lacks the model file " + name + "; build it again");
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
