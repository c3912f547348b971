package dev.jevmem.tail;

import io.methvin.watcher.DirectoryChangeEvent;
import io.methvin.watcher.DirectoryWatcher;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** File events from log folders. They only make the observer fast: it rescans to be right. */
public final class ChangeHints implements Closeable {
  private final List<Path> folders;
  private final Map<Path, DirectoryWatcher> watchers = new HashMap<>();
  private final Set<Path> changed = ConcurrentHashMap.newKeySet();
  private final Semaphore signal = new Semaphore(0);
  private final AtomicBoolean dropped = new AtomicBoolean();
  private volatile boolean broken;

  public ChangeHints(List<Path> folders) {
    this.folders = folders;
    this.broken = folders.isEmpty();
  }

  /** Starts to watch each folder that has come into being. True if there was one. */
  public boolean watchNewFolders() {
    boolean found = false;
    for (Path folder : folders) {
      if (!broken && !watchers.containsKey(folder) && Files.isDirectory(folder)) {
        found = true;
        watch(folder);
      }
    }
    return found;
  }

  private void watch(Path folder) {
    try {
      DirectoryWatcher watcher =
          DirectoryWatcher.builder()
              .path(folder.toRealPath())
              .fileHashing(false)
              .listener(this::note)
              .build();
      watchers.put(folder, watcher);
      watcher.watchAsync(ChangeHints::runInBackground).exceptionally(this::giveUp);
    } catch (IOException | RuntimeException noWatchesLeft) {
      broken = true;
    }
  }

  private static void runInBackground(Runnable task) {
    Thread thread = new Thread(task, "log-watcher");
    thread.setDaemon(true);
    thread.start();
  }

  private @Nullable Void giveUp(Throwable unused) {
    broken = true;
    dropped.set(true);
    wake();
    return null;
  }

  private void note(DirectoryChangeEvent event) {
    if (event.eventType() == DirectoryChangeEvent.EventType.OVERFLOW) {
      dropped.set(true);
      wake();
    } else if (event.path() != null && changed.add(event.path())) {
      wake();
    }
  }

  /** Whether no events will come: the system has refused a watch, or none was asked for. */
  public boolean isBroken() {
    return broken;
  }

  /** False if there is no folder to watch yet. */
  public boolean isWatching() {
    return !watchers.isEmpty();
  }

  /** Whether the system has dropped events since this was last asked. */
  public boolean hasDropped() {
    return dropped.getAndSet(false);
  }

  public boolean hasNews() {
    return !changed.isEmpty();
  }

  /** Ends the current or next wait. */
  public void wake() {
    signal.release();
  }

  /** The paths that have changed, as soon as there is one or the time is up. */
  public List<Path> await(Duration longest) throws InterruptedException {
    if (signal.tryAcquire(longest.toNanos(), TimeUnit.NANOSECONDS)) {
      signal.drainPermits();
    }
    List<Path> paths = List.copyOf(changed);
    paths.forEach(changed::remove);
    return paths;
  }

  @Override
  public void close() throws IOException {
    for (DirectoryWatcher watcher : watchers.values()) {
      watcher.close();
    }
  }
}
