package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises single lines by the table in shapes.txt. Not for use by several threads. */
final class Shapes {
  /** A longer line is not recognised, which bounds what a regex can cost. */
  private static final int LONGEST = 16_000;

  private static final int MOST_SIGNS = 8;
  private static final Pattern SENTENCE =
      Pattern.compile("\\w:(?: |$)| [A-Za-z]++,? [A-Za-z]++[.!]?(?: |$)");
  private static final Set<Role> BLANK = EnumSet.of(Role.FILLER);
  private static final List<Shape> TABLE = table();

  private record Shape(String tool, Set<Role> roles, boolean anywhere, String clue, String regex) {}

  // A regex is compiled only when its clue is seen, so that a short-lived process pays for few.
  private final Matcher[] matchers = new Matcher[TABLE.size()];
  private final Map<Character, int[]> byFirstCharacter = new HashMap<>();

  Line read(String raw) {
    String text = Colours.strip(raw).stripTrailing();
    if (text.indexOf('\r') < 0) {
      return match(text);
    }
    // A line that was drawn over is noise only if every drawing is.
    Line telling = match("");
    for (String drawing : text.split("\r")) {
      Line line = match(drawing.stripTrailing());
      if (!telling.isKept()) {
        telling = line;
      }
    }
    return new Line(text, telling.tool, telling.roles, telling.name);
  }

  private Line match(String text) {
    int indent = Line.indent(text);
    if (indent == text.length()) {
      return new Line("", "", BLANK, "");
    }
    if (text.length() > LONGEST) {
      return Line.unknown(text);
    }
    for (int index : byFirstCharacter.computeIfAbsent(text.charAt(indent), Shapes::candidates)) {
      Shape shape = TABLE.get(index);
      if (shape.anywhere ? text.contains(shape.clue) : text.startsWith(shape.clue, indent)) {
        if (matchers[index] == null) {
          matchers[index] = Pattern.compile(shape.regex, Pattern.DOTALL).matcher("");
        }
        Matcher found = matchers[index].reset(text);
        if (found.matches()) {
          String name = found.groupCount() == 0 ? null : found.group(1);
          Line line = new Line(text, shape.tool, shape.roles, name == null ? "" : name);
          return isDoubtful(line, found) ? Line.unknown(text) : line;
        }
      }
    }
    return Line.unknown(text);
  }

  private static boolean isDoubtful(Line line, Matcher shape) {
    if (line.is(Role.COMMAND) && SENTENCE.matcher(line.text).find()) {
      return true;
    } else if (line.is(Role.CALM)) {
      return Alarms.in(line.text);
    } else if (line.is(Role.PASSING)) {
      return isGlued(Alarms.IN_NAME, line.text, shape);
    }
    return !line.isKept() && Alarms.in(line.text) && isGlued(Alarms.IN_PROSE, line.text, shape);
  }

  /** Another writer may have added to a line that was whole before a sign of trouble. */
  private static boolean isGlued(Pattern signs, String text, Matcher shape) {
    Matcher sign = signs.matcher(text);
    for (int count = 0; sign.find(); count++) {
      if (count == MOST_SIGNS
          || shape.reset(text.substring(0, sign.start()).stripTrailing()).matches()) {
        return true;
      }
    }
    return false;
  }

  private static int[] candidates(char first) {
    return IntStream.range(0, TABLE.size())
        .filter(index -> TABLE.get(index).anywhere || TABLE.get(index).clue.charAt(0) == first)
        .toArray();
  }

  private static List<Shape> table() {
    List<Shape> shapes = new ArrayList<>();
    String tool = "";
    for (String row : Resources.text("shapes.txt").split("\r?\n")) {
      if (row.startsWith("[")) {
        tool = row;
      } else if (!row.isEmpty() && !row.startsWith("#")) {
        String[] columns = row.split("`", 3);
        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (String role : row.substring(0, row.indexOf(' ')).split(",")) {
          roles.add(Role.valueOf(role.toUpperCase(Locale.ROOT)));
        }
        shapes.add(
            new Shape(tool, roles, columns[0].endsWith("*"), columns[1], columns[2].strip()));
      }
    }
    return shapes;
  }
}
