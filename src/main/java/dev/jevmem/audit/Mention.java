package dev.jevmem.audit;

import dev.jevmem.encoder.Glossary;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A word of a row that may name something in the repository.
 *
 * @param quoted whether it is marked as code, by backticks or by brackets after it
 * @param before the words of its clause that come before it
 */
record Mention(String word, boolean quoted, String before, String after) {
  private static final Pattern WORD =
      Pattern.compile("(?<![\\w@./~$<{*:-])[@.]{0,2}/?\\w[\\w./@+-]*+");
  private static final Pattern CLAUSE =
      Pattern.compile("[;:!?] |\\. |, (?:and|but|so) | (?:but|because|so|now) ");
  // What a row rejects, replaces or only plans is not expected to be there.
  private static final Pattern ABSENT_BEFORE =
      Pattern.compile(
          "(?i)\\b(?:(?:never|not?|don't|doesn't)(?: use)?|avoid|without|instead of|rather than|over|replac\\w+|drop\\w*|remov\\w+|delet\\w+|bann?\\w*|old|legacy|former\\w*|was|used to|off|(?:mov|migrat|switch|renam|upgrad)\\w+(?: \\S+){0,4} from|renamed|will|plan\\w*|like|unlike|upstream|their|e\\.g)\\b(?:(?! (?:to|by|with|use|in|from|outside|except|through) ).){0,40}$");
  private static final Pattern ABSENT_AFTER =
      Pattern.compile(
          "(?i)\\W{0,3}(?:\\w+ )?(?:was|were|is|are|has been|have been) (?:removed|deleted|dropped|replaced|renamed|gone|banned|deprecated|generated|too|not (?:used|allowed|needed|here))\\b(?! by ).*");
  private static final Pattern FILE =
      Pattern.compile(
          ".*\\w\\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kts?|scala|swift|dart|php|cs|fs|[ch]|[ch]pp|cc|exs?|erl|lua|sh|ps1|bat|sql|tf|proto|graphql|prisma|vue|svelte|astro|s?css|html?|json|ya?ml|toml|ini|cfg|conf|xml|gradle|md|properties)");
  private static final Pattern SYMBOL =
      Pattern.compile(
          "_*[A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)+|(?:k|[a-z]{2,})(?:[A-Z][a-z0-9]+)+\\w*|[A-Z][a-z]+(?:[A-Z][a-z0-9]+)+");

  /** The words of a row that it speaks of as present. */
  static List<Mention> in(String text) {
    List<Mention> mentions = new ArrayList<>();
    String plain = text.replaceAll("\\w+://\\S+", " ");
    for (MatchResult match : WORD.matcher(plain).results().toList()) {
      String word = match.group().replaceFirst("[.-]+$", "").replaceFirst("^\\./", "");
      String[] clauses = CLAUSE.split(plain.substring(0, match.start()), -1);
      String before = clauses[clauses.length - 1];
      String after =
          plain.substring(match.start() + match.group().replaceFirst("[.-]+$", "").length());
      boolean quoted =
          after.startsWith("(")
              || plain.substring(0, match.start()).chars().filter(c -> c == '`').count() % 2 == 1;
      if (!ABSENT_BEFORE.matcher(before).find()
          && !ABSENT_AFTER.matcher(after).matches()
          && !after.matches("[*<{\\[].*")) {
        mentions.add(new Mention(word, quoted, before, after));
      }
    }
    return mentions;
  }

  /** The word as a path, without a closing slash. */
  String path() {
    return word.replaceFirst("/+$", "");
  }

  boolean isFile() {
    return FILE.matcher(word).matches()
        && !word.matches("[A-Z]\\w*\\.js")
        && Glossary.role(word).isEmpty();
  }

  /** Absolute paths, routes and addresses are not the project's files. */
  boolean mayBePath() {
    return (isFile() || word.contains("/"))
        && !word.matches("[/@].*|.*\\.\\..*|.*//.*|[\\w.-]+\\.(?:com|org|io|net|dev)/.*");
  }

  /** The identifiers in the word: both of {@code Cart.addItem}. */
  List<String> symbols() {
    if (mayBePath()
        || word.contains("/")
        || word.contains("-")
        || Glossary.role(word).isPresent()) {
      return List.of();
    }
    return Stream.of(word.split("\\."))
        .filter(
            part -> SYMBOL.matcher(part).matches() || (quoted && part.matches("[A-Za-z]\\w{3,}")))
        .toList();
  }
}
