package dev.jevmem.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * Unpacks native libraries and the encoder into the user's cache, once. Left to themselves, SQLite
 * and ONNX Runtime write a new temporary copy at every start, and leave it behind when the process
 * is killed.
 */
public final class JarCache {
  private JarCache() {}

  /** The folder that holds the resources, or empty where the cache cannot be written. */
  public static Optional<Path> unpack(
      String versionedName, String resourceFolder, String... files) {
    Path folder = UserFolders.cache().resolve(versionedName + "-" + System.getProperty("os.arch"));
    try {
      for (String file : files) {
        Path target = folder.resolve(file);
        if (Files.exists(target)) {
          continue;
        }
        try (InputStream in = JarCache.class.getResourceAsStream(resourceFolder + "/" + file)) {
          if (in == null) {
            return Optional.empty();
          }
          Path partial = Files.createTempFile(Files.createDirectories(folder), file, ".tmp");
          Files.copy(in, partial, StandardCopyOption.REPLACE_EXISTING);
          Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        }
      }
      return Optional.of(folder);
    } catch (IOException readOnlyHome) {
      return Optional.empty();
    }
  }
}
