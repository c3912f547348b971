package dev.jevmem.observe;

import dev.jevmem.capture.Result;
import java.time.Instant;

/** What an observer tells whoever runs it. */
public interface Progress {
  void took(Result result);

  void warn(String message);

  /** Work towards catching up, in {@code unit}s such as logs or turns. */
  default void step(String unit, int done, int total) {}

  /** A first run has left this much older history unread. */
  default void leftOlder(Instant horizon, int logs, long bytes, int turns) {}

  /** Everything that was there at the start has been taken. */
  default void caughtUp() {}
}
