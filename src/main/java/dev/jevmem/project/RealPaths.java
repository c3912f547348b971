package dev.jevmem.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Resolves symlinks in paths that need not exist. */
public final class RealPaths {
  private RealPaths() {}

  public static Path of(Path path) {
    Path absolute = path.toAbsolutePath();
    for (Path at = absolute; at != null; at = at.getParent()) {
      if (Files.exists(at)) {
        try {
          Path real = at.toRealPath();
          return at.equals(absolute)
              ? real
              : real.resolve(absolute.subpath(at.getNameCount(), absolute.getNameCount()))
                  .normalize();
        } catch (IOException e) {
          break;
        }
      }
    }
    return absolute.normalize();
  }
}
