package dev.jevmem.sieve;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps what a failing test may have printed outside any report. Buffers and parallel tests can put
 * it anywhere in the run, and it can look like noise.
 */
final class Printed {
  /** Noise of at most this many lines, amid printed text, may be part of that text. */
  private static final int ISLAND = 25;

  private Printed() {}

  static void keep(List<Line> lines) {
    Set<String> failed = new HashSet<>();
    for (Line line : lines) {
      if (line.is(Role.FAIL) && !line.held) {
        failed.add(line.tool);
      }
    }
    if (!failed.isEmpty()) {
      List<Line> run = lines.subList(beginning(lines, failed), lines.size());
      keepForeignLinesAndIslands(run, failed);
      keepBeforeLateFailures(run);
    }
  }

  private static int beginning(List<Line> lines, Set<String> failed) {
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      if (failed.contains(line.tool) && (line.is(Role.BANNER) || line.is(Role.FAIL))) {
        return line.is(Role.BANNER) ? at : 0;
      }
    }
    return 0;
  }

  private static void keepForeignLinesAndIslands(List<Line> lines, Set<String> failed) {
    int printed = -1;
    boolean inPassingTest = false;
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      boolean own = failed.contains(line.tool);
      if (own && !line.is(Role.FILLER)) {
        inPassingTest = line.is(Role.OWN) && line.isNoise() && !line.name.contains("/");
      }
      boolean foreign = !own && !inPassingTest && !line.is(Role.FILLER);
      if ((foreign || line.is(Role.FAIL)) && printed >= 0 && at - printed <= ISLAND) {
        lines.subList(printed, at).forEach(Line::keep);
      }
      if (foreign) {
        line.keep();
      }
      if (foreign && !line.held) {
        printed = at;
      } else if (!line.isNoise() && !line.is(Role.FILLER)) {
        printed = -1;
      }
    }
  }

  /** Mocha's test printed all since its sibling or suite, and Go's all since the last package. */
  private static void keepBeforeLateFailures(List<Line> lines) {
    Line failure = null;
    for (int at = lines.size() - 1; at >= 0; at--) {
      Line line = lines.get(at);
      if (line.is(Role.LATE) && !line.paired && !line.held) {
        failure = line;
      } else if (failure != null && line.tool.equals(failure.tool) && precedes(line, failure)) {
        failure = null;
      } else if (failure != null) {
        line.keep();
      }
    }
  }

  private static boolean precedes(Line line, Line failure) {
    return line.is(Role.END)
        || line.is(Role.HEADING)
        || (line.is(Role.TICK) && Line.indent(line.text) == Line.indent(failure.text));
  }
}
