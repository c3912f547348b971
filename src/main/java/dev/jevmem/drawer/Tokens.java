package dev.jevmem.drawer;

/** Tokens are estimated from characters, since each agent's model counts its own way. */
public final class Tokens {
  private static final int CHARACTERS = 4;

  private Tokens() {}

  public static long in(long characters) {
    return characters / CHARACTERS;
  }

  public static int characters(int tokens) {
    return (int) Math.min(Integer.MAX_VALUE, (long) tokens * CHARACTERS);
  }
}
