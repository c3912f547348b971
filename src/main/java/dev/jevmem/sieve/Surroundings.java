package dev.jevmem.sieve;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps the noise that places a failure or a warning. */
final class Surroundings {
  /** How far the surroundings reach on each side: whichever of these comes first. */
  private static final int LINES = 3;

  private static final int CHARACTERS = 400;

  private Surroundings() {}

  static void keep(List<Line> lines) {
    BitSet near = new BitSet();
    Set<String> blamed = new HashSet<>();
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      boolean unknown = line.isKept() && line.roles.isEmpty();
      if (line.is(Role.FAIL) || line.is(Role.BLAME) || (unknown && Alarms.in(line.text))) {
        reach(lines, at, -1, near);
        reach(lines, at, 1, near);
      } else if (unknown
          && at > 0
          && (lines.get(at - 1).is(Role.START) || lines.get(at - 1).is(Role.TITLE))) {
        near.set(at - 1);
      }
      if (line.is(Role.BLAME) && !line.name.isEmpty()) {
        blamed.add(line.name);
      }
    }
    for (int at = 0; at < lines.size(); at++) {
      if (near.get(at) || blamed.contains(lines.get(at).name)) {
        lines.get(at).keep();
      }
    }
    keepLast(lines);
  }

  private static void reach(List<Line> lines, int from, int step, BitSet near) {
    int characters = 0;
    for (int at = from + step;
        at >= 0 && at < lines.size() && Math.abs(at - from) <= LINES && characters < CHARACTERS;
        at += step) {
      near.set(at);
      characters += lines.get(at).text.length();
    }
  }

  /** The last line of ordinary length says where a command that hung or was killed had got to. */
  private static void keepLast(List<Line> lines) {
    for (int at = lines.size() - 1; at >= 0; at--) {
      Line line = lines.get(at);
      if (line.isKept() || (line.isNoise() && line.text.length() < CHARACTERS)) {
        line.keep();
        return;
      }
    }
  }
}
