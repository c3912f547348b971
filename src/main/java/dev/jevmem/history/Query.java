package dev.jevmem.history;

import dev.jevmem.base.Texts;
import dev.jevmem.base.Words;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.scrub.Scrubber;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a person typed, as things to look for. No character of it has a special meaning.
 *
 * @param words the telling words, in lower case
 * @param phrases runs of words that were typed as one, such as an identifier or a path
 * @param literals what counts most if a text has it letter for letter
 */
record Query(String text, Set<String> words, Set<String> phrases, Set<String> literals) {
  private static final int READ_CHARS = 2000;
  private static final int MOST_WORDS = 32;
  private static final int MOST_PHRASES = 12;
  private static final int LATIN_END = 0x250;
  private static final Pattern EDGES =
      Pattern.compile("^[\"'`“”‘’(\\[]++|[\"'`“”‘’)\\].,;:?!。？]{1,4}$");
  private static final Pattern PLAIN =
      Pattern.compile("\\p{L}[\\p{Ll}'’]*+(?:-\\p{Ll}++)?|\\p{Lu}{1,4}s?|\\d{1,2}");

  static Query of(String typed) {
    // The index holds no secret, and Jev must not be sent one.
    String text =
        Tokenizer.normal(RowFormat.oneLine(Scrubber.scrub(Texts.head(typed, READ_CHARS))));
    Set<String> words = new LinkedHashSet<>();
    Set<String> phrases = new LinkedHashSet<>();
    Set<String> literals = new LinkedHashSet<>();
    List<String> all = new ArrayList<>();
    for (String chunk : text.replace(Scrubber.MARK, " ").split(" ")) {
      List<String> parts = new ArrayList<>();
      Tokenizer.split(chunk, (start, end, joined) -> parts.add(lower(chunk.substring(start, end))));
      all.addAll(parts);
      words.addAll(telling(parts));
      String bare = EDGES.matcher(chunk).replaceAll("");
      if (parts.size() > 1 && bare.indexOf('\'') < 0 && bare.indexOf('’') < 0) {
        phrases.add(String.join(" ", parts));
        if (bare.chars()
            .allMatch(c -> Character.isLetterOrDigit(c) && !Tokenizer.isUnspaced((char) c))) {
          words.add(lower(bare));
        }
      }
      if (!parts.isEmpty() && !PLAIN.matcher(bare).matches()) {
        literals.add(lower(bare));
      }
    }
    phrases.addAll(Tokenizer.snakes(lower(text)));
    if (all.size() > 1 && all.size() <= MOST_PHRASES) {
      phrases.add(String.join(" ", all));
    }
    if (words.isEmpty()) {
      words.addAll(all);
    }
    return new Query(
        text,
        first(words, MOST_WORDS),
        first(phrases, MOST_PHRASES),
        first(literals, MOST_PHRASES));
  }

  /** Characters that stand alone say little, so they are taken in pairs. */
  private static List<String> telling(List<String> parts) {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      if (!isUnspaced(parts, i)) {
        words.add(parts.get(i));
      } else if (isUnspaced(parts, i + 1)) {
        words.add(parts.get(i) + " " + parts.get(i + 1));
      } else if (!isUnspaced(parts, i - 1)) {
        words.add(parts.get(i));
      }
    }
    words.removeIf(word -> Words.isCommon(word) || word.matches("[a-z]"));
    return words;
  }

  private static boolean isUnspaced(List<String> parts, int index) {
    return index >= 0 && index < parts.size() && Tokenizer.isUnspaced(parts.get(index).charAt(0));
  }

  private static Set<String> first(Set<String> all, int most) {
    return all.stream().limit(most).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /**
   * How far a text's topic can be trusted, from 0.2 to 1. The model only spells out other scripts.
   */
  static double readability(String text) {
    return Math.max(
        0.2,
        text.chars()
            .filter(Character::isLetter)
            .map(c -> c < LATIN_END ? 1 : 0)
            .average()
            .orElse(0));
  }

  /** From 0 to 1: how much of the query a text holds letter for letter. */
  double exactness(String exchange) {
    String found = lower(exchange);
    String whole = lower(EDGES.matcher(text).replaceAll(""));
    double all = whole.length() > 1 ? presence(whole, found) : 0;
    // A long identifier is unlikely to be there by chance.
    double parts =
        literals.stream()
            .mapToDouble(literal -> presence(literal, found) * Math.min(1, literal.length() / 10.0))
            .average()
            .orElse(0);
    return Math.max(literals.isEmpty() && whole.indexOf(' ') < 0 ? 0.3 * all : all, 0.6 * parts);
  }

  /** 1 if it stands by itself, and less if only inside a longer name. */
  private static double presence(String wanted, String text) {
    int at = text.indexOf(wanted);
    double inside = at < 0 ? 0 : 0.3;
    for (; at >= 0; at = text.indexOf(wanted, at + wanted.length())) {
      if (!goesOn(text, at - 1) && !goesOn(text, at + wanted.length() - 1)) {
        return 1;
      }
    }
    return inside;
  }

  /** Whether this character and the next are in one name. */
  private static boolean goesOn(String text, int at) {
    return at >= 0
        && at + 1 < text.length()
        && Tokenizer.isInName(text.charAt(at))
        && Tokenizer.isInName(text.charAt(at + 1));
  }
}
