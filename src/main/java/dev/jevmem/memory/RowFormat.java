package dev.jevmem.memory;

import dev.jevmem.base.Ids;
import dev.jevmem.base.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes the line of one row. */
public final class RowFormat {
  private static final Pattern START =
      Pattern.compile(
          "\\s*+[-*+]\\s++\\[([A-Za-z][\\w -]{1,30}+)](?!\\()\\s*+(\\[stale\\?]\\s*+)?",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern ARROW = Pattern.compile("(?:→|->) ?id:([\\w-]+)$");
  private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}\\p{Cc}]++");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{Cs}&&[^\\u200c\\u200d]]");

  private RowFormat() {}

  /** A line typed as {@code - [decision] text}, with no comment, gets an id from its text. */
  static Optional<Row> parse(String line) {
    Matcher start = START.matcher(line.replace('\u00a0', ' '));
    if (!start.lookingAt()) {
      return Optional.empty();
    }
    String kind = start.group(1).strip().toLowerCase(Locale.ROOT);
    String text = line.substring(start.end()).replace('\u00a0', ' ').strip();
    List<String> fields = new ArrayList<>();
    int comment = text.lastIndexOf("<!--");
    int commentEnd = comment < 0 ? -1 : text.indexOf("-->", comment + 4);
    if (commentEnd >= 0) {
      fields.addAll(List.of(oneLine(text.substring(comment + 4, commentEnd)).split(" ", -1)));
      text = (text.substring(0, comment).strip() + text.substring(commentEnd + 3)).strip();
    }
    boolean stale = start.group(2) != null;
    Row typed = new Row(kind, text, stale, fields);
    Matcher arrow = ARROW.matcher(text);
    if (text.contains("id:") && arrow.find()) {
      if (typed.successor().isEmpty()) {
        fields.add("by:" + arrow.group(1));
      }
      text = text.substring(0, arrow.start()).strip();
    }
    if (typed.id().isEmpty()) {
      if (Kind.parse(kind).isEmpty() && typed.live()) {
        return Optional.empty();
      }
      fields.add(0, "id:" + Ids.of(6, text));
    }
    return Optional.of(new Row(kind, text, stale, List.copyOf(fields)));
  }

  static String format(Row row) {
    return "- ["
        + row.kind()
        + "] "
        + (row.stale() ? "[stale?] " : "")
        + row.text()
        + row.successor().map(id -> " → id:" + id).orElse("")
        + "  <!-- "
        + String.join(" ", row.fields())
        + " -->";
  }

  /** One line with nothing hidden in it, safe to print. */
  public static String oneLine(String text) {
    return isPlain(text)
        ? text.strip()
        : SPACES.matcher(INVISIBLE.matcher(text).replaceAll("")).replaceAll(" ").strip();
  }

  /** Most text is, and the patterns are slow over thousands of rows. */
  private static boolean isPlain(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) < ' ' || text.charAt(at) > '~') {
        return false;
      }
    }
    return !text.contains("  ");
  }

  /**
   * Text that cannot end its row, start another, or pass for a field or a tag. Doing it twice
   * changes nothing.
   */
  public static String defuse(String text) {
    return oneLine(text)
        .replace("<!--", "<! --")
        .replaceAll("--(!?)>", "--$1 >")
        .replaceAll("(?i)\\b(id|by):(?=\\S)", "$1: ")
        .replaceFirst("(?i)^\\[(stale\\?)]", "($1)");
  }
}
