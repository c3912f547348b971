package dev.jevmem.sieve;

import java.util.Locale;
import java.util.regex.Pattern;

/** Words that suggest trouble, in a line whose shape does not settle the matter. */
final class Alarms {
  private static final String[] WORDS =
      ("error,fail,warn,fatal,panic,exception,traceback,abort,assert,crash,killed,segmentation,timeout,"
              + "timed,denied,refused,deprecat,cannot,unable,invalid,unexpected,critical,severe,undefined,"
              + "retry,err!,***,not found,missing,no such,could not,died,unreachable,unavailable,"
              + "out of memory,corrupt,deadlock,dumped,terminated,illegal,segfault")
          .split(",");

  /** A summary's count, as in "3 passed, 0 failed", but not "shard 0 failed over". */
  private static final Pattern NONE =
      Pattern.compile(
          "(?:^|[,;:(|]|with|and|found) *+0 (?:fail|error|warn)[a-z]*+(?! (?!in )[a-z])");

  /** An alarming word that ends its token, unlike one in a file's name or a flag. */
  static final Pattern IN_PROSE =
      Pattern.compile(
          "(?i)(?<!-W)(?:"
              + String.join("|", WORDS).replace("*", "\\*")
              + ")[a-z]{0,8}+(?=[.!]*+(?:[ :,\\[]|$))");

  /** What programs print, and the names of tests seldom hold. So is any text after a duration. */
  static final Pattern IN_NAME =
      Pattern.compile(
          "(?i:error|exception|warning|fatal|panic|failed|failure|cannot \\w++)(?:\\[\\w++\\]| TS\\d++)?[:!](?!:)"
              // A suite's name, in a line that goes on to its own end.
              + "(?![^>]*+> .*\\dms$)"
              + "|(?<![A-Z_])(?:FAIL(?:ED|URE)?|FATAL|ERROR|ERR!|PANIC|CRITICAL|WARN(?:ING)?|SIG[A-Z]{3,4})(?!\\w)"
              + "|Segmentation|Traceback|Killed|Abort|Assertion|Exception in|Uncaught|Unhandled"
              + "|core dumped|panicked at|undefined reference|\\*\\*\\*|[●✕✖×]"
              + "|(?<=\\dms\\)|\\d ms\\)|\\ds\\)).|(?<=\\dms)[^)]");

  private Alarms() {}

  static boolean in(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    return hasWord(lower) && hasWord(NONE.matcher(lower).replaceAll(""));
  }

  private static boolean hasWord(String lower) {
    for (String word : WORDS) {
      if (lower.contains(word)) {
        return true;
      }
    }
    return false;
  }
}
