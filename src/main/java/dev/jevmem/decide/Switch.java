package dev.jevmem.decide;

import dev.jevmem.base.Words;
import dev.jevmem.encoder.Glossary;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An outright switch to a well-known tool, such as "switch to Postgres 16". It names no subject, so
 * the encoder has little to match a row by; the glossary knows which tool it must replace.
 *
 * @param subject what the switch is said to be for, if anything
 */
public record Switch(Glossary.Tool tool, Set<String> subject) {
  private static final Pattern CLAUSE =
      Pattern.compile("[,;:!] |\\.(?: |$)| (?:because|since|as|so|[—–-]) ");
  private static final Pattern CHANGE =
      Pattern.compile(
          "(?i)\\b(?:(?:switch|mov|migrat|chang|swap)(?:e|ed|ing)?|go(?:es|ing)? back)\\b(.{0,40}?)\\b(?:over |back )?to ");
  private static final Pattern NOT_MEANT =
      Pattern.compile(
          "(?i)\\?|\\b(?:not?|never|don't|won't|if|maybe|might|could|later|eventually|consider\\w*|also)\\b");
  private static final Set<String> FILLER =
      Words.stems("back actually instead decided okay ok plan change everything thing");

  public static Optional<Switch> in(String text) {
    for (String clause : CLAUSE.split(text)) {
      Matcher change = CHANGE.matcher(clause);
      if (change.find() && !NOT_MEANT.matcher(clause).find()) {
        String rest = clause.substring(change.end());
        Set<String> subject =
            new HashSet<>(
                Words.stems(
                    (clause.substring(0, change.start()) + change.group(1) + " " + rest)
                        .replaceAll("\\bv?\\d[\\d.]*", "")));
        subject.removeAll(FILLER);
        Glossary.tools(clause).forEach(named -> subject.removeAll(Words.stems(named.name())));
        return Glossary.tools(rest).stream()
            .filter(named -> named.start() == 0)
            .findFirst()
            .map(named -> new Switch(named, subject));
      }
    }
    return Optional.empty();
  }

  /** Whether the row chose a rival of this tool, for the same subject. */
  public boolean replaces(String row) {
    Optional<Glossary.Tool> chosen =
        in(row)
            .map(Switch::tool)
            .or(
                () ->
                    Glossary.tools(row).stream()
                        .filter(named -> named.role().equals(tool.role()))
                        .findFirst());
    return chosen
            .filter(old -> old.role().equals(tool.role()) && !isSame(old.name(), tool.name()))
            .isPresent()
        && Words.stems(row).containsAll(subject);
  }

  /** "Postgres" and "PostgreSQL" are one tool. */
  private static boolean isSame(String one, String other) {
    return one.regionMatches(true, 0, other, 0, Math.min(one.length(), other.length()));
  }
}
