package dev.jevmem.base;

import java.nio.file.Path;
import java.util.Optional;

/** Folders that belong to the person and to no project. */
public final class UserFolders {
  private UserFolders() {}

  /** {@code $HOME} where it is set, which Java's {@code user.home} ignores. */
  public static Path home() {
    return fromEnvironment("HOME").orElseGet(() -> Path.of(System.getProperty("user.home")));
  }

  public static Path cache() {
    return fromEnvironment("XDG_CACHE_HOME")
        .orElseGet(() -> home().resolve(".cache"))
        .resolve("jevmem");
  }

  public static Optional<Path> fromEnvironment(String variable) {
    String value = System.getenv(variable);
    return value == null || value.isBlank() ? Optional.empty() : Optional.of(Path.of(value));
  }
}
