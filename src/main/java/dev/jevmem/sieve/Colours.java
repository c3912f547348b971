package dev.jevmem.sieve;

import java.util.regex.Pattern;

/** A terminal's codes for colour, cursor moves and links. None spans lines. */
public final class Colours {
  private static final Pattern CODE =
      Pattern.compile("\\e(?:\\[[0-?]*+[ -/]*+[@-~]|\\(B|\\]8;[^\\a\\e\\n]*+(?:\\a|\\e\\\\))");

  private Colours() {}

  public static String strip(String text) {
    return text.indexOf('\033') < 0 ? text : CODE.matcher(text).replaceAll("");
  }
}
