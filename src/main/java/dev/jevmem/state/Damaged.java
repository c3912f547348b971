package dev.jevmem.state;

import dev.jevmem.base.Failure;

/**
 * A database file is, or was until just now, corrupt. Opening the state again goes on without it.
 */
public final class Damaged extends Failure {
  private final boolean mended;

  Damaged(String message, boolean mended) {
    super(message);
    this.mended = mended;
  }

  /** Whether a new file is in its place. The message then says what was lost. */
  public boolean isMended() {
    return mended;
  }
}
