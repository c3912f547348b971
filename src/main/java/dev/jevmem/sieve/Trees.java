package dev.jevmem.sieve;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;

/** Finds the headings, in a tree of ticks, under which every test passed. */
final class Trees {
  private static final String TOOL = "[javascript]";
  private static final int STEP = 2;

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
      int indent = Line.indent(line.text);
      boolean passed = true;
      boolean parent = !below.isEmpty() && below.peek().indent == indent + STEP;
      while (!below.isEmpty() && below.peek().indent > indent) {
        passed &= below.pop().passed;
      }
      if (parent && passed && isHeading(line, indent, sealed[at]) && lines.get(at + 1).isNoise()) {
        lines.set(at, new Line(line.text, TOOL, EnumSet.of(Role.PASSING), ""));
      } else if (line.is(Role.FILE) && !passed) {
        line.keep();
      }
      Line judged = lines.get(at);
      below.push(new Branch(indent, judged.isNoise() && judged.tool.equals(TOOL)));
    }
  }

  private static boolean isHeading(Line line, int indent, boolean sealed) {
    return !line.held
        && line.roles.isEmpty()
        && (line.text.startsWith("▶ ", indent)
            || (indent >= STEP && (sealed || !Alarms.in(line.text))));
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
