package dev.jevmem.base;

/** Cuts text without splitting a character. */
public final class Texts {
  private Texts() {}

  public static String head(String text, int most) {
    return text.length() <= most
        ? text
        : text.substring(0, Character.isLowSurrogate(text.charAt(most)) ? most - 1 : most);
  }

  public static String tail(String text, int most) {
    int start = text.length() - most;
    return start <= 0
        ? text
        : text.substring(Character.isLowSurrogate(text.charAt(start)) ? start + 1 : start);
  }
}
