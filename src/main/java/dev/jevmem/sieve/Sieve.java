package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Says which lines of a command's output are noise. Whatever it does not recognise stays. */
public final class Sieve {
  /** Twice what a label of about 25 tokens costs. */
  private static final int LEAST_CHARACTERS = 200;

  /**
   * Lines that may be hidden, counted from zero, {@code to} excluded.
   *
   * @param what a few words of ours, such as "passing tests"
   */
  public record Run(int from, int to, String what) {}

  private Sieve() {}

  /**
   * The runs that are worth a label, in order.
   *
   * @param lines without their LF; they may hold CR and colour codes
   * @param terms a line with one of these stays, unless nearly every line has it
   */
  public static List<Run> noise(List<String> lines, Set<String> terms) {
    List<Line> read = read(lines);
    Reports.hold(read);
    Starts.pair(read);
    Trees.foldHeadings(read);
    Logs.foldRepeats(read);
    Printed.keep(read);
    Surroundings.keep(read);
    Mentions.keep(read, terms);
    return runs(read);
  }

  /** How many of the last lines tell only that tests start and pass, or that work goes on. */
  public static int routineAtEnd(List<String> lines) {
    List<Line> read = read(lines);
    Logs.foldRepeats(read);
    int at = read.size();
    while (at > 0 && isRoutine(read.get(at - 1))) {
      at--;
    }
    return read.size() - at;
  }

  private static boolean isRoutine(Line line) {
    return !line.isKept()
        || line.is(Role.START)
        || (line.is(Role.PRINTING) && line.text.endsWith(" ..."));
  }

  /** The telling terms of a prompt, or of a command's arguments. */
  public static Set<String> terms(String task) {
    return Terms.of(task);
  }

  /** Whether a shell command line only tests, builds, lints, installs or shows a service's log. */
  public static boolean suits(String command) {
    return Commands.suits(command);
  }

  private static List<Line> read(List<String> lines) {
    Shapes shapes = new Shapes();
    List<Line> read = new ArrayList<>(lines.size());
    Line before = Line.unknown("");
    for (String text : lines) {
      Line line = shapes.read(text);
      if (line.is(Role.SEQUEL) && before.isNoise() && before.tool.equals(line.tool)) {
        line.verdict = before.verdict;
      }
      read.add(line);
      before = line;
    }
    return read;
  }

  private static List<Run> runs(List<Line> lines) {

    List<Run> runs = new ArrayList<>();
    int at = 0;
    while (at < lines.size()) {
      int from = at;
      int to = at;
      int characters = 0;
      Set<Role> kinds = EnumSet.noneOf(Role.class);
      for (; lines.get(from).isNoise() && at < lines.size() && !lines.get(at).isKept(); at++) {
        if (lines.get(at).isNoise()) {
          to = at + 1;
          characters += lines.get(at).text.length() + 1;
          kinds.add(lines.get(at).verdict);
        }
      }
      if (characters >= LEAST_CHARACTERS) {
        runs.add(new Run(from, to, describe(kinds)));
      }
      at++;
    }
    return runs;
  }

  private static String describe(Set<Role> kinds) {
    List<String> words = new ArrayList<>();
    for (Role kind : kinds) {
      words.add(
          switch (kind) {
            case PASSING -> "passing tests";
            case DOWNLOAD -> "downloads";
            case FILES -> "file names";
            case LOG -> "routine log lines";
            default -> "progress";
          });
    }
    return String.join(", ", words);
  }
}
