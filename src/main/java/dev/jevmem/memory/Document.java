package dev.jevmem.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.jevmem.base.Ids;
import dev.jevmem.base.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of JEVMEM.md. Lines that are not changed keep their bytes and their place. */
public final class Document {
  private static final String BOM = Line.encode("\uFEFF");
  private static final String ORIGINAL_FOOTER = "<!-- jevmem:";
  private static final Pattern BULLET = Pattern.compile("\\s*+(?:[-*+]|\\d{1,3}[.)])\\s++(?=\\S)");
  private static final Pattern INDENTED = Pattern.compile("\\s++\\S");
  private static final List<String> HEADER =
      List.of(
          "# JEVMEM.md",
          "",
          "What this project has decided and learned, kept by jevmem from conversations with coding agents.",
          "People may edit it, one memory a line. AI assistants must not: jevmem writes the rows.",
          "");

  private final String bom;
  private final String ending;
  private final List<Line> lines = new ArrayList<>();
  private final List<Row> notes = new ArrayList<>();
  private final Map<String, Row> rows = new HashMap<>();
  private final Set<String> doubled = new HashSet<>();
  private int conflictLine;

  public Document(byte[] bytes) {
    String content = new String(bytes, ISO_8859_1);
    bom = content.startsWith(BOM) ? BOM : "";
    int start = bom.length();
    for (String raw : content.substring(start).lines().toList()) {
      int end = start + raw.length();
      start = Math.min(content.length(), end + (content.startsWith("\r\n", end) ? 2 : 1));
      lines.add(new Line(raw, content.substring(end, start), null));
    }
    ending = lines.isEmpty() || lines.get(0).ending().isEmpty() ? "\n" : lines.get(0).ending();
    for (int i = 0; i < lines.size(); i++) {
      if (conflictLine == 0
          && (lines.get(i).raw().startsWith("<<<<<<<")
              || lines.get(i).raw().startsWith(">>>>>>> "))) {
        conflictLine = i + 1;
      }
    }
    // Or each comment that never closes would be followed to the end of the file.
    int commentsEnd = lines.size();
    while (commentsEnd > 0 && !endsComment(lines.get(commentsEnd - 1).raw().strip())) {
      commentsEnd--;
    }
    for (int i = 0; i < lines.size(); i = endOfBlock(i, commentsEnd) + 1) {
      read(i);
    }
  }

  private void read(int index) {
    Line line = lines.get(index);
    String text = line.text();
    if (!BULLET.matcher(text.replace('\u00a0', ' ')).lookingAt()) {
      return;
    }
    // Someone who typed an item over several lines meant all of them, and it cannot be rewritten as
    // one.
    StringBuilder rest = new StringBuilder();
    for (int i = index + 1; i < lines.size() && continuesItem(lines.get(i)); i++) {
      rest.append(' ').append(lines.get(i).text().strip());
    }
    Row row = rest.isEmpty() || text.contains("<!--") ? RowFormat.parse(text).orElse(null) : null;
    Matcher bullet = BULLET.matcher(text);
    if (row != null) {
      lines.set(index, new Line(line.raw(), line.ending(), row));
      if (rows.containsKey(row.id())) {
        doubled.add(row.id());
      }
      // A union merge can leave two versions of a row. The one that has ended is the later.
      rows.merge(row.id(), row, (first, second) -> first.live() && !second.live() ? second : first);
    } else if (bullet.lookingAt()) {
      String note = (text.substring(bullet.end()) + rest).strip();
      notes.add(new Row(Row.NOTE, note, false, List.of("id:" + Ids.of(6, note))));
    }
  }

  private static boolean continuesItem(Line line) {
    return INDENTED.matcher(line.raw()).lookingAt() && !BULLET.matcher(line.raw()).lookingAt();
  }

  /**
   * Rows in a code block are examples, and those in a comment are unseen. A block that never closes
   * hides nothing.
   */
  private int endOfBlock(int index, int commentsEnd) {
    String start = lines.get(index).raw().strip();
    boolean fence =
        (start.startsWith("```") && start.indexOf("```", 3) < 0) || start.startsWith("~~~");
    boolean comment = start.startsWith("<!--") && !start.contains("-->");
    for (int i = index + 1; i < (fence ? lines.size() : comment ? commentsEnd : 0); i++) {
      String raw = lines.get(i).raw().strip();
      if (fence ? raw.startsWith(start.substring(0, 3)) : endsComment(raw)) {
        return i;
      }
    }
    return index;
  }

  private static boolean endsComment(String line) {
    return line.endsWith("-->") && !line.contains("<!--");
  }

  /** The number of the first line with a merge-conflict marker. */
  public OptionalInt conflictLine() {
    return conflictLine == 0 ? OptionalInt.empty() : OptionalInt.of(conflictLine);
  }

  /** Every row once, in the file's order. */
  public List<Row> rows() {
    Set<String> seen = new HashSet<>();
    return lines.stream()
        .map(Line::row)
        .filter(Objects::nonNull)
        .map(Row::id)
        .filter(seen::add)
        .map(rows::get)
        .toList();
  }

  public List<Row> live(Kind kind) {
    return rows.values().stream()
        .filter(row -> row.kind().equals(kind.label()) && row.live())
        .sorted(Comparator.comparing(Row::id))
        .toList();
  }

  /**
   * Hand-written bullets that no row has overruled. They count as memory, and are never changed.
   */
  public List<Row> notes() {
    Set<String> overruled =
        notes.isEmpty()
            ? Set.of()
            : rows.values().stream()
                .filter(row -> !row.retired())
                .flatMap(row -> row.overruledNotes().stream())
                .collect(Collectors.toSet());
    return notes.stream().filter(note -> !overruled.contains(note.id())).toList();
  }

  /** All that holds now: the live rows and the hand-written bullets. */
  public List<Row> remembered() {
    return Stream.concat(rows().stream().filter(Row::live), notes().stream()).toList();
  }

  public Optional<Row> row(String id) {
    return Optional.ofNullable(rows.get(id));
  }

  /** The live row at the end of a chain of supersessions. */
  public Optional<Row> head(String id) {
    Set<String> seen = new HashSet<>();
    Optional<Row> row = row(id);
    while (row.isPresent() && row.get().successor().isPresent() && seen.add(row.get().id())) {
      row = row.get().successor().flatMap(this::row);
    }
    return row.filter(Row::live);
  }

  /** Puts the row after the last one that is not newer. A row with its id stays as it is. */
  public void add(Row row) {
    if (rows.putIfAbsent(row.id(), row) != null) {
      return;
    }
    addHeaderIfEmpty();
    int place = placeFor(row.ts());
    if (place > 0 && lines.get(place - 1).ending().isEmpty()) {
      Line last = lines.get(place - 1);
      lines.set(place - 1, new Line(last.raw(), ending, last.row()));
    }
    if (rows.size() == 1 && place > 0 && !lines.get(place - 1).raw().isBlank()) {
      lines.add(place++, new Line("", ending, null));
    }
    lines.add(place, Line.of(row, "", ending));
  }

  public void addHeaderIfEmpty() {
    if (lines.isEmpty()) {
      HEADER.forEach(text -> lines.add(new Line(text, ending, null)));
    }
  }

  private int placeFor(Instant ts) {
    int place = lines.size();
    // A footer with text after it may be an example in a code block.
    boolean atEnd = true;
    for (int i = lines.size() - 1; i >= 0; i--) {
      Row row = lines.get(i).row();
      if (row != null && !row.ts().isAfter(ts)) {
        return afterItem(i);
      } else if (row != null || (atEnd && lines.get(i).raw().startsWith(ORIGINAL_FOOTER))) {
        place = i;
      } else {
        atEnd &= lines.get(i).raw().isBlank();
      }
    }
    return place;
  }

  /** What a person has indented under a row stays with it. */
  private int afterItem(int index) {
    int next = index + 1;
    while (next < lines.size()
        && lines.get(next).row() == null
        && !lines.get(next).raw().isBlank()
        && !lines.get(next).indent().isEmpty()) {
      next = endOfBlock(next, lines.size()) + 1;
    }
    return next;
  }

  /** Rewrites the row with this id, if the file has it and the change makes a difference. */
  public void change(String id, UnaryOperator<Row> change) {
    Row before = rows.get(id);
    Row after = before == null ? null : change.apply(before);
    if (after != null && !after.equals(before)) {
      rows.put(id, after);
      lines.replaceAll(
          line -> holds(line, id) ? Line.of(after, line.indent(), line.ending()) : line);
    }
  }

  /**
   * Takes a row out as if it had never been said: what it replaced lives again, or passes to its
   * successor.
   */
  public void remove(String id) {
    Row removed = rows.remove(id);
    lines.removeIf(line -> holds(line, id));
    Optional<String> heir = removed == null ? Optional.empty() : removed.successor();
    for (Row row : rows()) {
      if (row.successor().filter(id::equals).isPresent()) {
        change(row.id(), old -> heir.map(old::supersededBy).orElseGet(old::revived));
      }
    }
  }

  /** Leaves one line for a row that a merge may have doubled, or none. */
  void keepOnly(String id, @Nullable Row version) {
    if (Objects.equals(rows.get(id), version) && !doubled.contains(id)) {
      return;
    }
    List<Line> twins = lines.stream().filter(line -> holds(line, id)).toList();
    int place = lines.indexOf(twins.get(0));
    lines.removeIf(line -> holds(line, id));
    rows.remove(id);
    if (version != null) {
      rows.put(id, version);
      Line same =
          twins.stream()
              .filter(line -> version.equals(line.row()))
              .findFirst()
              .orElseGet(() -> Line.of(version, twins.get(0).indent(), ending));
      lines.add(place, new Line(same.raw(), ending, version));
    }
  }

  /** The lines that are neither rows nor blank, as their bytes. */
  Set<String> otherLines() {
    return lines.stream()
        .filter(line -> line.row() == null && !line.raw().isBlank())
        .map(Line::raw)
        .collect(Collectors.toSet());
  }

  void removeOtherLines(Predicate<String> gone) {
    lines.removeIf(line -> line.row() == null && gone.test(line.raw()));
  }

  /** Drops the outdated twin that git's union merge leaves beside a superseded row. */
  void dropTwins() {
    for (String id : doubled) {
      if (lines.stream()
              .filter(line -> holds(line, id))
              .map(line -> requireNonNull(line.row()).text())
              .distinct()
              .count()
          == 1) {
        keepOnly(id, rows.get(id));
      }
    }
  }

  /** Puts each unbroken run of dated rows in order of time. */
  void sortNeighbours() {
    for (int start = 0, end = 0; end <= lines.size(); end++) {
      Line line = end < lines.size() ? lines.get(end) : null;
      if (line == null
          || line.row() == null
          || line.row().field("ts").isEmpty()
          || line.ending().isEmpty()
          || afterItem(end) > end + 1) {
        lines
            .subList(start, end)
            .sort(Comparator.comparing(each -> requireNonNull(each.row()).ts()));
        start = end + 1;
      }
    }
  }

  private static boolean holds(Line line, String id) {
    Row row = line.row();
    return row != null && row.id().equals(id);
  }

  public byte[] bytes() {
    StringBuilder content = new StringBuilder(bom);
    lines.forEach(line -> content.append(line.raw()).append(line.ending()));
    return content.toString().getBytes(ISO_8859_1);
  }
}
