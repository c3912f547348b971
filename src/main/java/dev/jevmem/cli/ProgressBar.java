package dev.jevmem.cli;

import java.io.PrintWriter;

/** Shows how far long work has got: a bar on a terminal, else a line now and then. */
final class ProgressBar {
  // Java cannot tell whether stderr is a terminal, so the launcher does.
  private static final boolean TERMINAL = Boolean.getBoolean("jevmem.terminal");
  private static final long STEP_NANOS = TERMINAL ? 100_000_000 : 2_000_000_000;
  private static final int WIDTH = 30;

  private final PrintWriter err;
  private long lastStep = System.nanoTime();
  private boolean shown;

  ProgressBar(PrintWriter err) {
    this.err = err;
  }

  void show(String unit, int done, int total) {
    if (System.nanoTime() - lastStep < STEP_NANOS) {
      return;
    }
    lastStep = System.nanoTime();
    if (TERMINAL) {
      int filled = (int) ((long) WIDTH * Math.min(done, total) / Math.max(1, total));
      err.printf(
          "\r%s%s %d/%d %s\u001b[K",
          "█".repeat(filled), "░".repeat(WIDTH - filled), done, total, unit);
      shown = true;
    } else {
      err.println(done + "/" + total + " " + unit);
    }
  }

  void clear() {
    if (shown) {
      err.printf("\r\u001b[K");
      shown = false;
    }
  }
}
