package dev.jevmem.history;

import dev.jevmem.base.Texts;
import dev.jevmem.base.Words;
import dev.jevmem.memory.RowFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The stretch of a text where most of a query's words are, with those words marked. */
final class Excerpt {
  private static final int READ_CHARS = 200_000;
  private static final int MOST_MATCHES = 400;

  private record Match(int start, int end, String stem) {}

  private Excerpt() {}

  /** One line of about {@code most} characters. */
  static String of(String whole, Query query, int most, String open, String close) {
    String text = RowFormat.oneLine(around(whole, query));
    List<Match> matches = matches(text, query);
    int start =
        Math.max(0, Math.min(densest(matches, most * 3 / 4) - most / 8, text.length() - most));
    int space = text.indexOf(' ', start);
    start = start > 0 && space >= 0 && space < start + most / 8 ? space + 1 : start;
    start += start < text.length() && Character.isLowSurrogate(text.charAt(start)) ? 1 : 0;
    int end = Texts.head(text, start + most).length();
    StringBuilder line = new StringBuilder(start > 0 ? "…" : "");
    int copied = start;
    for (Match match : matches) {
      if (match.start >= copied && match.end <= end) {
        line.append(text, copied, match.start)
            .append(open)
            .append(text, match.start, match.end)
            .append(close);
        copied = match.end;
      }
    }
    line.append(text, copied, end).append(end < text.length() ? "…" : "");
    return open.isEmpty() ? line.toString() : line.toString().replace(close + open, "");
  }

  /** A huge paste is cut down to where the longest of the words first stands. */
  private static String around(String whole, Query query) {
    if (whole.length() <= READ_CHARS) {
      return whole;
    }
    String longest = query.words().stream().max(Comparator.comparingInt(String::length)).orElse("");
    int at = Query.lower(whole).indexOf(longest.replace(" ", ""));
    return Texts.head(Texts.tail(whole, whole.length() - Math.max(0, at - 1000)), READ_CHARS / 10);
  }

  private static List<Match> matches(String text, Query query) {
    Set<String> stems = query.words().stream().map(Words::stem).collect(Collectors.toSet());
    Set<Character> initials =
        stems.stream().map(stem -> stem.charAt(0)).collect(Collectors.toSet());
    List<Match> matches = new ArrayList<>();
    int[] wholeStart = {0};
    Tokenizer.split(
        text,
        (start, end, joined) -> {
          wholeStart[0] = joined ? wholeStart[0] : start;
          if (matches.size() >= MOST_MATCHES) {
            return;
          }
          String pair =
              start > 0 && Tokenizer.isUnspaced(text.charAt(start))
                  ? text.charAt(start - 1) + " " + text.charAt(start)
                  : "";
          String word =
              initials.contains(Character.toLowerCase(text.charAt(start)))
                  ? Words.stem(Query.lower(text.substring(start, end)))
                  : "";
          String whole =
              joined && end - wholeStart[0] < 60
                  ? Query.lower(text.substring(wholeStart[0], end))
                  : "";
          int last = matches.isEmpty() ? 0 : matches.get(matches.size() - 1).end;
          if (stems.contains(word)) {
            matches.add(new Match(start, end, word));
          } else if (stems.contains(pair)) {
            matches.add(new Match(Math.max(last, start - 1), end, pair));
          } else if (query.words().contains(whole)) {
            matches.add(new Match(Math.max(last, wholeStart[0]), end, whole));
          }
        });
    return matches;
  }

  /** Where the window with the most different words starts. */
  private static int densest(List<Match> matches, int width) {
    int best = 0;
    int bestCount = 0;
    for (int first = 0; first < matches.size(); first++) {
      Set<String> stems = new HashSet<>();
      for (int i = first;
          i < matches.size() && matches.get(i).end <= matches.get(first).start + width;
          i++) {
        stems.add(matches.get(i).stem);
      }
      if (stems.size() > bestCount) {
        bestCount = stems.size();
        best = matches.get(first).start;
      }
    }
    return best;
  }
}
