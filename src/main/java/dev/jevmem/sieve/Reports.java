package dev.jevmem.sieve;

import java.util.List;

/**
 * Holds what runners quote: failure reports and captured output, whatever their lines look like.
 */
final class Reports {
  private Reports() {}

  static void hold(List<Line> lines) {
    int firstPrinting = -1;
    int expectedVerdict = -1;
    int at = 0;
    while (at < lines.size()) {
      Line line = lines.get(at);
      int end = at + 1;
      if (line.is(Role.BLOCK)) {
        end = blockEnd(lines, at);
      } else if (line.is(Role.OPEN)) {
        end = reportEnd(lines, at);
      } else if (line.is(Role.PRINTING)) {
        end = reportEnd(lines, at);
        expectedVerdict = end;
        firstPrinting = firstPrinting < 0 ? at : firstPrinting;
      } else if (line.is(Role.VERDICT)
          && line.is(Role.BLAME)
          && at != expectedVerdict
          && firstPrinting >= 0) {
        // A verdict too many: some test printed an "ok" of its own, and went on printing.
        lines.subList(firstPrinting, at).forEach(Line::hold);
        firstPrinting = at;
      }
      for (at++; at < end; at++) {
        lines.get(at).hold();
      }
    }
  }

  private static int blockEnd(List<Line> lines, int opening) {
    int indent = Line.indent(lines.get(opening).text);
    int at = opening + 1;
    while (at < lines.size()
        && (lines.get(at).text.isEmpty() || Line.indent(lines.get(at).text) > indent)) {
      at++;
    }
    return at;
  }

  private static int reportEnd(List<Line> lines, int opening) {
    Line first = lines.get(opening);
    int quotedRuns = 0;
    for (int at = opening + 1; at < lines.size(); at++) {
      Line line = lines.get(at);
      if (first.is(Role.PRINTING) && line.is(Role.VERDICT)) {
        return at;
      }
      if (!line.tool.equals(first.tool)) {
        continue;
      }
      if (quotedRuns == 0 && (line.is(Role.END) || line.is(Role.CLOSE))) {
        return at;
      }
      if (line.is(Role.BANNER)) {
        quotedRuns++;
      } else if (line.is(Role.END)) {
        quotedRuns--;
      }
    }
    return lines.size();
  }
}
