package dev.jevmem.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Unpacks native libraries and the encoder into the user's cache, once. Left to themselves, SQLite
 * and ONNX Runtime write a new temporary copy at every start, and leave it behind when the process
 * is killed.
 */
public final class JarCache {
  private JarCache() {}

  /**
   * The folder that holds the resources, or empty where the cache cannot be written. Their place in
   * the jar is asked for only if needed, since SQLite runs a program to find it.
   */
  public static Optional<Path> unpack(
      String versionedName, Supplier<String> resourceFolder, String... files) {
    Path folder = UserFolders.cache().resolve(versionedName + "-" + System.getProperty("os.arch"));
    try {
      for (String file : files) {
        Path target = folder.resolve(file);
        if (Files.exists(target)) {
          continue;
        }
        try (InputStream in =
            JarCache.class.getResourceAsStream(resourceFolder.get() + "/" + file)) {
          if (in == null) {
            return Optional.empty();
          }
          write(in, target);
        }
      }
      return Optional.of(folder);
    } catch (IOException readOnlyHome) {
      return Optional.empty();
    }
  }

  /** Neither a full disk nor a power cut may leave half a library under its own name. */
  private static void write(InputStream in, Path target) throws IOException {
    Path folder = Files.createDirectories(target.getParent());
    Path partial = Files.createTempFile(folder, target.getFileName().toString(), ".tmp");
    try {
      try (FileChannel out = FileChannel.open(partial, StandardOpenOption.WRITE)) {
        in.transferTo(Channels.newOutputStream(out));
        out.force(false);
      }
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }
}
