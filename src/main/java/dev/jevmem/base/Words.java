package dev.jevmem.base;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The words of a text that say what it is about, cut down so that other forms of them match. */
public final class Words {
  private static final Pattern WORD =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsKatakana}\\p{IsHangul}]{2}|[\\p{L}\\p{N}&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}\\p{IsHangul}]]{2,}+");
  private static final Pattern ENDING = Pattern.compile("(?<=\\w{3})(?:ing|ed|es|e|s|ies|y)$");
  private static final int STEM = 7;
  private static final Set<String> COMMON =
      Set.of(
"""
a about add after again all also always an and any are as at be been before but by
can could did do does don done for from get go going had has have how if in into is
it its just later let like ll make me more must my need never no not now of on one
only or our out over please re should so some than that the their them then there
these they this to too up us use used uses using ve want was we were what when where
which while who why will with would yes you your
"""
              .split("\\s"));

  private Words() {}

  public static Set<String> stems(String text) {
    return WORD.matcher(text.toLowerCase(Locale.ROOT))
        .results()
        .map(MatchResult::group)
        .filter(word -> !COMMON.contains(word))
        .map(Words::stem)
        .collect(Collectors.toSet());
  }

  /** {@code word} is in lower case. */
  public static boolean isCommon(String word) {
    return COMMON.contains(word);
  }

  public static String stem(String word) {
    return word.length() > STEM + 3
        ? word.substring(0, STEM)
        : truncated(ENDING.matcher(word).replaceFirst(""));
  }

  private static String truncated(String stem) {
    return stem.substring(0, Math.min(stem.length(), STEM));
  }
}
