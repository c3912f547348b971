package dev.jevmem.base;

import java.io.IOException;
import java.io.InputStream;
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
import java.util.concurrent.locks.LockSupport;

/** Replaces a file so that a reader, or a crash, sees all of the old bytes or all of the new. */
public final class AtomicFiles {
  private static final long SAVE_NANOS = 200_000_000;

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
      return swapIn(temporary, file, before, after);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static boolean swapIn(Path temporary, Path file, byte[] before, byte[] after)
      throws IOException {
    if (!Files.exists(file)) {
      if (before.length == 0) {
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      }
      return before.length == 0;
    }
    try (FileChannel old = FileChannel.open(file)) {
      if (!Arrays.equals(before, readOrEmpty(file))) {
        return false;
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      // A save in place that began just before the rename goes into the old file.
      byte[] late = before;
      for (byte[] now = content(old); !Arrays.equals(late, now); now = content(old)) {
        late = now;
        LockSupport.parkNanos(SAVE_NANOS);
      }
      if (late.length == 0 || Arrays.equals(before, late)) {
        return true;
      }
      replace(file, after, late);
      return false;
    } catch (NoSuchFileException movedAway) {
      return false;
    }
  }

  private static byte[] content(FileChannel file) throws IOException {
    return Channels.newInputStream(file.position(0)).readAllBytes();
  }

  /** The whole file, which may be a pipe, unless it is past the limit. */
  public static byte[] read(Path file, int mostMebibytes, String cure) throws IOException {
    long most = (long) mostMebibytes << 20;
    if (Files.isDirectory(file)) {
      throw new Failure(file + " is a folder; it must be a file");
    } else if (Files.size(file) <= most) {
      try (InputStream in = Files.newInputStream(file)) {
        byte[] bytes = in.readNBytes((int) most + 1);
        if (bytes.length <= most) {
          return bytes;
        }
      }
    }
    throw new Failure(file + " is larger than " + mostMebibytes + " MiB; " + cure);
  }

  public static byte[] readOrEmpty(Path file, int mostMebibytes, String cure) throws IOException {
    try {
      return read(file, mostMebibytes, cure);
    } catch (NoSuchFileException e) {
      return new byte[0];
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
