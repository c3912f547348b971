package dev.jevmem.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Lets work come to rest when Ctrl-C or a TERM signal arrives. */
final class CleanStop implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 3;

  private final CountDownLatch finished = new CountDownLatch(1);

  /** {@code isNormalEnd} is true for work that only a signal ends; the exit code is then 0. */
  CleanStop(Runnable stop, boolean isNormalEnd) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> onSignal(stop, isNormalEnd)));
  }

  private void onSignal(Runnable stop, boolean isNormalEnd) {
    if (finished.getCount() == 0) {
      return;
    }
    stop.run();
    try {
      // Work that is cut off is safe too: the next run repeats it.
      if (finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS) && isNormalEnd) {
        Runtime.getRuntime().halt(0);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    finished.countDown();
  }
}
