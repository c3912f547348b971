package dev.jevmem.base;

import java.nio.file.Path;
import java.util.Objects;

/** Where this copy of jevmem is, and which version it is. */
public final class Installation {
  private Installation() {}

  /** The script in {@code bin} that starts jevmem on this system. */
  public static Path launcher() {
    String home = System.getProperty("jevmem.home");
    if (home == null) {
      throw new Failure("this command must be run through bin/jevmem");
    }
    return Path.of(home, "bin", isWindows() ? "jevmem.cmd" : "jevmem").toAbsolutePath();
  }

  public static boolean isWindows() {
    return System.getProperty("os.name").startsWith("Windows");
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
