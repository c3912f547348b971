package dev.jevmem.sieve;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Keeps the noise that a failure turns into evidence. */
final class Failures {
  private static final int SURROUNDINGS = 3;

  private Failures() {}

  static void keepEvidence(List<Line> lines) {
    boolean[] near = surroundings(lines);
    keepPrinted(lines);
    Set<String> blamed = new HashSet<>();
    for (Line line : lines) {
      if (line.is(Role.BLAME) && !line.name.isEmpty()) {
        blamed.add(line.name);
      }
    }
    for (int at = 0; at < near.length; at++) {
      if (near[at] || blamed.contains(lines.get(at).name)) {
        lines.get(at).keep();
      }
    }
  }

  private static boolean[] surroundings(List<Line> lines) {
    boolean[] near = new boolean[lines.size()];
    for (int at = 0; at < near.length; at++) {
      Line line = lines.get(at);
      if (line.is(Role.FAIL)
          || line.is(Role.BLAME)
          || (line.isKept() && line.roles.isEmpty() && Alarms.in(line.text))) {
        Arrays.fill(
            near,
            Math.max(0, at - SURROUNDINGS),
            Math.min(near.length, at + SURROUNDINGS + 1),
            true);
      } else if (at > 0 && line.isKept() && line.roles.isEmpty()) {
        near[at - 1] |= lines.get(at - 1).is(Role.START) || lines.get(at - 1).is(Role.TITLE);
      }
    }
    return near;
  }

  /**
   * Buffers and parallel tests can put what a failing test printed anywhere. So once a runner with
   * a failure has begun, only its own lines are noise.
   */
  private static void keepPrinted(List<Line> lines) {
    Set<String> failed = new HashSet<>();
    for (Line line : lines) {
      if (line.is(Role.FAIL) && !line.held) {
        failed.add(line.tool);
      }
    }
    if (failed.isEmpty()) {
      return;
    }
    for (Line line : lines.subList(beginning(lines, failed), lines.size())) {
      if (line.isNoise() && !failed.contains(line.tool)) {
        line.keep();
      }
    }
  }

  private static int beginning(List<Line> lines, Set<String> tools) {
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      if (tools.contains(line.tool) && (line.is(Role.BANNER) || line.is(Role.FAIL))) {
        return line.is(Role.BANNER) ? at : 0;
      }
    }
    return 0;
  }
}
