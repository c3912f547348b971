package dev.jevmem;

import dev.jevmem.cli.Jevmem;

/** The program's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    System.exit(Jevmem.run(args));
  }
}
