package dev.jevmem.sieve;

import dev.jevmem.base.Texts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the routine lines of a service's log that repeat an earlier one but for their numbers. */
final class Logs {
  /** The level and the time are expected this near the start of a line. */
  private static final int HEAD = 160;

  private static final int LONGEST = 2_000;
  private static final String[] LEVELS = {
    "INFO",
    "DEBUG",
    "TRACE",
    "\"info\"",
    "\"debug\"",
    "=info",
    "=debug",
    "[info]",
    "[debug]",
    " info: ",
    " debug: ",
    " INF ",
    " DBG ",
    "\"level\":30,",
    "\"level\":20,"
  };
  private static final Pattern STAMP =
      Pattern.compile("\\d\\d:\\d\\d:\\d\\d|\"(?:time|ts|timestamp)\": ?\\d|^(?:INFO|DEBUG)\\b");
  private static final Pattern SERVED =
      Pattern.compile("(?: HTTP/[\\d.]++\\\\?\"|^[A-Z]++ /\\S*+) [23]\\d\\d\\b");
  private static final List<String> SHORT_REQUESTS =
      List.of("GET /", "POST /", "PUT /", "DELETE /");
  private static final List<String> SHORT_ALARMS =
      List.of(" ERR ", " WRN ", " FTL ", "CRIT", "ALERT");
  private static final Pattern BAD_STATUS =
      Pattern.compile(
          "(?:[sS]tatus|[cC]ode|exit(?:ed)?(?: with)?|return value|signal|\\brc)[\"=: ]{1,4}+-?(?!0\\b|[23]\\d\\d\\b)\\d"
              + "|[ =(\\[]\"?[45]\\d\\d(?![\\w.]| ?(?:ms|[kM]?B|bytes))");

  /** A bare 404 or 500 counts only in a line that names a path, a status or an answer. */
  private static final List<String> STATUS_CLUES =
      List.of(
          " /", "=/", "\"/", "tatus", "ode", "exit", "rc=", "HTTP", "return", "respon", "signal");

  /** What is seen only this often is not routine. */
  private static final int RARE = 3;

  private record Entry(Line line, List<String> values) {}

  private Logs() {}

  static void foldRepeats(List<Line> lines) {
    Map<String, List<Entry>> kinds = new HashMap<>();
    for (Line line : lines) {
      if (!line.held && line.roles.isEmpty() && isRoutine(line.text)) {
        List<String> values = new ArrayList<>();
        kinds
            .computeIfAbsent(template(line.text, values), unused -> new ArrayList<>())
            .add(new Entry(line, values));
      }
    }
    for (List<Entry> kind : kinds.values()) {
      if (kind.size() > RARE) {
        kind.stream().skip(1).forEach(entry -> entry.line.verdict = Role.LOG);
        for (int place = 0; place < kind.get(0).values.size(); place++) {
          keepOddValues(kind, place);
        }
      }
    }
  }

  /** Where one value is usual, as with a status, a rare one is news. Ids have no usual value. */
  private static void keepOddValues(List<Entry> kind, int place) {
    Map<String, Integer> counts = new HashMap<>();
    kind.forEach(entry -> counts.merge(entry.values.get(place), 1, Integer::sum));
    int usual = Collections.max(counts.values());
    if (usual * 4 >= kind.size()) {
      for (Entry entry : kind) {
        int count = counts.getOrDefault(entry.values.get(place), 0);
        if (count <= RARE && count * 4 <= usual) {
          entry.line.keep();
        }
      }
    }
  }

  private static boolean isRoutine(String text) {
    if (text.length() > LONGEST || text.indexOf('\r') >= 0) {
      return false;
    }
    if (text.contains(" HTTP/") || SHORT_REQUESTS.stream().anyMatch(text::startsWith)) {
      return SERVED.matcher(text).find() && !Alarms.in(text);
    }
    String head = Texts.head(text, HEAD);
    for (String level : LEVELS) {
      if (head.contains(level)) {
        return STAMP.matcher(head).find()
            && !Alarms.in(text)
            && SHORT_ALARMS.stream().noneMatch(head::contains)
            && !hasBadStatus(text);
      }
    }
    return false;
  }

  private static boolean hasBadStatus(String text) {
    return STATUS_CLUES.stream().anyMatch(text::contains) && BAD_STATUS.matcher(text).find();
  }

  /** A line's words. Those with a digit, or that could be part of a hexadecimal id, are values. */
  private static String template(String text, List<String> values) {
    StringBuilder words = new StringBuilder(text.length());
    int start = 0;
    boolean digit = false;
    boolean hex = true;
    for (int at = 0; at <= text.length(); at++) {
      char c = at < text.length() ? text.charAt(at) : ' ';
      if (Character.isLetterOrDigit(c)) {
        digit |= c <= '9';
        hex &= c >= 'a' && c <= 'f';
      } else {
        if (!digit && !hex) {
          words.append(text, start, at).append(' ');
        } else if (at > start) {
          words.append('#');
          values.add(text.substring(start, at));
        }
        start = at + 1;
        digit = false;
        hex = true;
      }
    }
    return words.toString();
  }
}
