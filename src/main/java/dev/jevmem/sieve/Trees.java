package dev.jevmem.sieve;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the headings, in a tree of ticks, under which every test passed. */
final class Trees {

  private static final int STEP = 2;

  /** Tells a printed "Error: no disk" from a suite called "error handling". */
  private static final Pattern DIAGNOSTIC =
      Pattern.compile("(?i:error|warn(?:ing)?|exception|deprecated|failed)[:\\]!]|WARN|ERROR|⚠");

  private record Branch(int indent, boolean passed) {}

  private Trees() {}

  static void foldHeadings(List<Line> lines) {
    boolean[] sealed = sealed(lines);
    // Read upwards, so that a heading comes after all that is under it.
    Deque<Branch> below = new ArrayDeque<>();
    for (int at = lines.size() - 1; at >= 0; at--) {
      Line line = lines.get(at);
      if (line.text.isEmpty()) {
        continue;
      }
      if (line.is(Role.FILED) && !sealed[at] && !line.held) {
        line = new Line(line.text, "", line.roles, "");
        lines.set(at, line);
      }
      int indent = Line.indent(line.text);
      boolean passed = true;
      while (!below.isEmpty() && below.peek().indent > indent) {
        passed &= below.pop().passed;
      }
      if (at + 1 < lines.size() && heads(line, lines.get(at + 1), sealed[at])) {
        Set<Role> roles =
            passed && !Alarms.IN_NAME.matcher(line.text).find()
                ? EnumSet.of(Role.HEADING, Role.PASSING)
                : EnumSet.of(Role.HEADING);
        line = new Line(line.text, lines.get(at + 1).tool, roles, "");
        lines.set(at, line);
      } else if (line.is(Role.FILE) && !passed) {
        line.keep();
      }
      below.push(new Branch(indent, line.isNoise()));
    }
  }

  private static boolean heads(Line line, Line next, boolean sealed) {
    if (line.held
        || !line.roles.isEmpty()
        || !(next.is(Role.TICK) || next.is(Role.HEADING) || next.is(Role.LATE))) {
      return false;
    }
    int indent = Line.indent(line.text);
    return Line.indent(next.text) == indent + STEP
        && (line.text.startsWith("▶ ", indent)
            || (indent >= STEP && (sealed || !DIAGNOSTIC.matcher(line.text).find())));
  }

  /** The lines in a test file's tree, where a heading cannot be something that a test printed. */
  private static boolean[] sealed(List<Line> lines) {
    boolean[] sealed = new boolean[lines.size()];
    for (int at = 0; at < sealed.length; at++) {
      Line line = lines.get(at);
      sealed[at] = line.is(Role.FILE) || (at > 0 && sealed[at - 1] && line.text.startsWith("  "));
    }
    return sealed;
  }
}
