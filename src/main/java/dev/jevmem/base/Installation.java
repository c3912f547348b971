package dev.jevmem.base;

import java.nio.file.Path;
import java.util.Objects;

/** Where this copy of jevmem is, and which version it is. */
public final class Installation {
  private Installation() {}

  /** The {@code bin/jevmem} script that started this process. */
  public static Path launcher() {
    String home = System.getProperty("jevmem.home");
    if (home == null) {
      throw new Failure("this command must be run through bin/jevmem");
    }
    return Path.of(home, "bin", "jevmem").toAbsolutePath();
  }

  public static String version() {
    return Objects.requireNonNullElse(
        Installation.class.getPackage().getImplementationVersion(), "unpackaged");
  }
}
