package dev.jevmem.base;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;

/** Replaces a file so that a reader, or a crash, sees all of the old bytes or all of the new. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /**
   * Writes {@code after} unless the file no longer holds {@code before}, as when an editor has just
   * saved it. A missing file holds no bytes. Callers that share a file must share a lock.
   */
  public static boolean replace(Path file, byte[] before, byte[] after) throws IOException {
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new AccessDeniedException(file.toString());
    }
    Files.createDirectories(file.getParent());
    // A fixed name, so that the next write clears away what a killed one left.
    Path temporary = file.resolveSibling("." + file.getFileName() + ".tmp");
    Files.deleteIfExists(temporary);
    try {
      try (FileChannel out =
          FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        if (Files.exists(file)
            && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(file));
        }
        Channels.newOutputStream(out).write(after);
        out.force(false);
      }
      if (!Arrays.equals(before, readOrEmpty(file))) {
        return false;
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  public static byte[] readOrEmpty(Path file) throws IOException {
    try {
      return Files.readAllBytes(file);
    } catch (NoSuchFileException e) {
      return new byte[0];
    }
  }
}
