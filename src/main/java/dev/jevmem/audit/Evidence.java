package dev.jevmem.audit;

import java.util.Optional;

/** One thing that a row names, and whether the repository bears it out. */
record Evidence(boolean holds, String text) {

  static Optional<Evidence> holds(String text) {
    return Optional.of(new Evidence(true, text));
  }

  static Optional<Evidence> fails(String text) {
    return Optional.of(new Evidence(false, text));
  }
}
