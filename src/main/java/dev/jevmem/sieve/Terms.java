package dev.jevmem.sieve;

import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the telling terms of a task. */
final class Terms {
  private static final int SHORTEST = 3;
  private static final int LONGEST = 120;
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_]++(?:-[\\p{L}\\p{N}_]++)*+");
  private static final Pattern FLAG = Pattern.compile("(?<!\\S)--?[A-Za-z][\\w.-]*+");
  private static final Set<String> GENERIC =
      Set.of(Resources.text("generic-words.txt").split("\\s+"));
  private static final Pattern ENDING = Pattern.compile("(?:s|(?<=[sx])es|ed|ing)$");

  private Terms() {}

  static Set<String> of(String task) {
    Set<String> terms = new LinkedHashSet<>();
    Matcher words = WORD.matcher(FLAG.matcher(task).replaceAll(" "));
    while (words.find()) {
      String word = words.group().toLowerCase(Locale.ROOT);
      if (word.length() >= SHORTEST
          && word.length() <= LONGEST
          && word.chars().anyMatch(Character::isLetter)
          && !isGeneric(word)) {
        terms.add(singular(word));
      }
    }
    return terms;
  }

  private static boolean isGeneric(String word) {
    String stem = ENDING.matcher(word).replaceFirst("");
    return GENERIC.contains(word)
        || GENERIC.contains(stem)
        || (!stem.equals(word) && GENERIC.contains(stem + "e"));
  }

  /** A term also matches its longer forms, so "refund" finds what "refunds" would miss. */
  private static String singular(String word) {
    return word.length() > SHORTEST + 1
            && word.endsWith("s")
            && word.chars().allMatch(Character::isLetter)
        ? word.substring(0, word.length() - 1)
        : word;
  }
}
