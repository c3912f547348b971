package dev.jevmem.base;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/** A lock between threads and processes. The system frees it when its holder dies. */
public final class FileMutex implements AutoCloseable {
  // A file lock belongs to the whole process, so threads queue here first.
  private static final Map<Path, Semaphore> THREADS = new ConcurrentHashMap<>();

  private final Semaphore permit;
  private final FileChannel channel;

  private FileMutex(Semaphore permit, FileChannel channel) {
    this.permit = permit;
    this.channel = channel;
  }

  /** Waits until the lock is free. */
  public static FileMutex acquire(Path file) throws IOException {
    return take(file, true).orElseThrow();
  }

  public static Optional<FileMutex> tryAcquire(Path file) throws IOException {
    return take(file, false);
  }

  private static Optional<FileMutex> take(Path file, boolean wait) throws IOException {
    Semaphore permit = THREADS.computeIfAbsent(file, unused -> new Semaphore(1, true));
    if (wait) {
      permit.acquireUninterruptibly();
    } else if (!permit.tryAcquire()) {
      return Optional.empty();
    }
    FileChannel channel = null;
    boolean held = false;
    try {
      channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
      held = (wait ? channel.lock() : channel.tryLock()) != null;
      return held ? Optional.of(new FileMutex(permit, channel)) : Optional.empty();
    } finally {
      if (!held) {
        if (channel != null) {
          channel.close();
        }
        permit.release();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try {
      channel.close();
    } finally {
      permit.release();
    }
  }
}
