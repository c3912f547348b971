package dev.jevmem.drawer;

import dev.jevmem.base.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines counted from one, with both ends included. */
public record Range(int from, int to) {
  public static final Range ALL = new Range(1, Integer.MAX_VALUE);
  private static final Pattern FORM =
      Pattern.compile("\\s*(\\d{1,9})\\s*(?:([-–:])\\s*(\\d{1,9})?)?\\s*");

  /** Takes {@code 120-180}, {@code 120} and {@code 120-}. */
  public static Range parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (parts.matches()) {
      int from = Integer.parseInt(parts.group(1));
      int openEnd = parts.group(2) == null ? from : Integer.MAX_VALUE;
      int to = parts.group(3) == null ? openEnd : Integer.parseInt(parts.group(3));
      if (from >= 1 && to >= from) {
        return new Range(from, to);
      }
    }
    throw new Failure(
        "'" + text + "' is not a range of lines; give one such as 120-180, from 1 up");
  }

  @Override
  public String toString() {
    return from + "-" + to;
  }
}
