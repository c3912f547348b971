package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Pairs the start of a test with its verdict. The start of a passing test is noise. That of a test
 * which failed or never finished stays, with all that it printed.
 */
final class Starts {
  private Starts() {}

  static void pair(List<Line> lines) {
    Map<String, List<Line>> started = new HashMap<>();
    Map<String, String> latest = new HashMap<>();
    for (Line line : lines) {
      if (line.held) {
        continue;
      }
      if (line.is(Role.START)) {
        started.computeIfAbsent(line.name, name -> new ArrayList<>(2)).add(line);
        latest.put(line.tool, line.name);
      } else if (line.is(Role.FINISH)) {
        List<Line> starts =
            started.remove(line.name.isEmpty() ? latest.remove(line.tool) : line.name);
        if (starts != null) {
          for (Line start : starts) {
            start.verdict = line.verdict;
            start.paired = true;
          }
        } else if (line.is(Role.PAIRED)) {
          line.keep();
        }
        line.paired = starts != null;
      }
    }
    holdOutput(lines);
  }

  private static void holdOutput(List<Line> lines) {
    Line owner = null;
    for (Line line : lines) {
      if (line.held) {
        continue;
      }
      if (owner == null) {
        owner = line.is(Role.OWN) && line.isKept() && !line.name.contains("/") ? line : null;
      } else if (line.tool.equals(owner.tool) && releases(line, owner)) {
        owner = null;
      } else if (!line.name.startsWith(owner.name + "/")) {
        line.hold();
      }
    }
  }

  private static boolean releases(Line line, Line owner) {
    return (line.is(Role.END) && !owner.paired)
        || ((line.is(Role.FINISH) || line.is(Role.PAUSE))
            && (line.name.isEmpty() || line.name.equals(owner.name)));
  }
}
