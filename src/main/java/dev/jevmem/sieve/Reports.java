package dev.jevmem.sieve;

import java.util.List;

/**
 * Holds what runners quote: failure reports and captured output, whatever their lines look like.
 */
final class Reports {
  private Reports() {}

  static void hold(List<Line> lines) {
    int at = 0;
    while (at < lines.size()) {
      Line line = lines.get(at);
      int end =
          line.is(Role.BLOCK)
              ? blockEnd(lines, at)
              : line.is(Role.OPEN) || line.is(Role.PRINTING) ? reportEnd(lines, at) : at + 1;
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
