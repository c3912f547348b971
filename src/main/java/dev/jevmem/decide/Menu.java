package dev.jevmem.decide;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the options that a pick such as "B" or "the second one" turned down. */
final class Menu {
  private static final Pattern LABEL =
      Pattern.compile(
          "(?im)^[\\s*#>|_-]{0,8}(?:(?:option|approach|plan) ([a-f1-6])\\b|\\(?([a-f1-6])[*]{0,2}(?:[).:]| [—–-])[*]{0,2}\\s)");
  private static final Pattern PICK =
      Pattern.compile(
          "(?i)^(?:(?:ok(?:ay)?|yes|yeah|yep|hm+|let'?s|lets|we'll|i'll|i'd|i think|i like|i prefer|go|going|with|for|do|take|pick|use|the|option|approach|plan|number|please)\\b[\\s,.]*+){0,6}"
              + "[(#]?(?:([b-f1-6]|a(?! [a-z]{2})|a(?= (?:please|is|then|sounds|works)))(?:$|[).,!:;]| (?:please|pls|is|it is|then|sounds|works|looks|for|but|since|because|[—–-]))|(first|second|third|fourth|former|latter)(?:$|[.,!]| (?:one|option|approach)))");
  private static final Pattern SECOND_LABEL =
      Pattern.compile(
          "(?i)(?:^|\\s)\\(?[b-f1-6][).:]\\s|(?:\\band|\\+|&|,|then|plus) ?[b-f1-6]\\b");
  private static final List<String> ORDINALS =
      List.of("first", "second", "third", "fourth", "former", "latter");

  private Menu() {}

  static boolean isPick(Exchange exchange) {
    return PICK.matcher(exchange.user().strip()).lookingAt();
  }

  /** Which of the sentences belong to options other than the one picked. */
  static Predicate<Sentence> rejected(Exchange exchange) {
    String user = exchange.user().strip();
    Matcher pick = PICK.matcher(user);
    if (user.length() > 300
        || !pick.find()
        || SECOND_LABEL
            .matcher(user.substring(pick.group(1) == null ? pick.end(2) : pick.end(1)))
            .find()) {
      return sentence -> false;
    }
    String previous = exchange.previous();
    int picked =
        pick.group(1) == null
            ? ORDINALS.indexOf(pick.group(2).toLowerCase(Locale.ROOT)) % 4
            : rank(pick.group(1));
    List<MatchResult> options = new ArrayList<>();
    LABEL
        .matcher(previous)
        .results()
        .filter(label -> pick.group(1) == null || isDigit(name(label)) == isDigit(pick.group(1)))
        .forEach(
            label -> {
              if (rank(name(label)) == 0) {
                options.clear();
              }
              options.add(label);
            });
    if (options.size() < 2 || options.stream().noneMatch(option -> rank(name(option)) == picked)) {
      return sentence -> false;
    }
    BitSet turnedDown = new BitSet();
    for (int i = 0; i < options.size(); i++) {
      int end =
          i + 1 < options.size()
              ? options.get(i + 1).start()
              : previous.indexOf('\n', options.get(i).end());
      if (rank(name(options.get(i))) != picked) {
        turnedDown.set(options.get(i).start(), end < 0 ? previous.length() : end);
      }
    }
    return sentence ->
        sentence.source() == Exchange.Source.PREVIOUS && turnedDown.get(sentence.start());
  }

  private static String name(MatchResult label) {
    return label.group(1) == null ? label.group(2) : label.group(1);
  }

  private static boolean isDigit(String name) {
    return Character.isDigit(name.charAt(0));
  }

  private static int rank(String name) {
    return Character.toLowerCase(name.charAt(0)) - (isDigit(name) ? '1' : 'a');
  }
}
