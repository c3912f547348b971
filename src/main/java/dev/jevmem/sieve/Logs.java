package dev.jevmem.sieve;

import dev.jevmem.base.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
          "(?:[sS]tatus|[cC]ode|exit|\\brc)[\"=: ]{1,4}+-?(?!0\\b|[23]\\d\\d\\b)\\d"
              + "|[ =(]\"?[45]\\d\\d(?![\\w.]| ?(?:ms|[kM]?B|bytes))");

  private Logs() {}

  static void foldRepeats(List<Line> lines) {
    Set<String> seen = new HashSet<>();
    for (Line line : lines) {
      if (!line.held
          && line.roles.isEmpty()
          && isRoutine(line.text)
          && !seen.add(template(line.text))) {
        line.verdict = Role.LOG;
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

  /** A bare 404 or 500 counts only in a line that names a path or a status. */
  private static boolean hasBadStatus(String text) {
    return (text.contains(" /")
            || text.contains("=/")
            || text.contains("\"/")
            || text.contains("tatus")
            || text.contains("ode")
            || text.contains("exit")
            || text.contains("rc="))
        && BAD_STATUS.matcher(text).find();
  }

  /** The words of a line, without those that hold a digit or could be part of a hexadecimal id. */
  private static String template(String text) {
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
        }
        start = at + 1;
        digit = false;
        hex = true;
      }
    }
    return words.toString();
  }
}
