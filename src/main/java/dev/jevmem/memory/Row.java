package dev.jevmem.memory;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Times;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One line of JEVMEM.md.
 *
 * @param kind as the file has it, in lower case: it may be superseded, retired or unknown to us
 * @param fields the {@code key:value} words of the comment, in order, unknown ones included
 */
public record Row(String kind, String text, boolean stale, List<String> fields) {
  public static final int MAX_TEXT = 200;
  static final String SUPERSEDED = "superseded";
  static final String RETIRED = "retired";
  static final String NOTE = "note";

  private static final Pattern NUMBER = Pattern.compile("\\d*\\.?\\d+");

  public static Row of(String id, String kind, String text, Instant ts, double confidence) {
    return new Row(
        kind,
        RowFormat.defuse(text),
        false,
        List.of(
            "id:" + id,
            "ts:" + Times.format(ts),
            String.format(Locale.ROOT, "conf:%.2f", confidence)));
  }

  public String id() {
    return field("id").orElse("");
  }

  /** When it was said; 1970 if the row does not tell. */
  public Instant ts() {
    return field("ts").flatMap(Times::parse).orElse(Instant.EPOCH);
  }

  public double confidence() {
    return field("conf")
        .filter(value -> NUMBER.matcher(value).matches())
        .map(Double::parseDouble)
        .orElse(0.0);
  }

  /** The id of the row that replaced this one. */
  public Optional<String> successor() {
    return field("by");
  }

  public boolean live() {
    return !kind.equals(SUPERSEDED) && !retired() && successor().isEmpty();
  }

  /** Whether this is a plain hand-written bullet. */
  @JsonIgnore
  public boolean isNote() {
    return kind.equals(NOTE) && fields.size() == 1;
  }

  public boolean retired() {
    return kind.equals(RETIRED);
  }

  /** The kind that it had while it was live, where the row tells. */
  public String originalKind() {
    return field("was").orElse(kind);
  }

  public Optional<String> field(String key) {
    for (String field : fields) {
      if (field.length() > key.length() + 1
          && field.charAt(key.length()) == ':'
          && field.regionMatches(true, 0, key, 0, key.length())) {
        return Optional.of(field.substring(key.length() + 1));
      }
    }
    return Optional.empty();
  }

  public Row supersededBy(String successor) {
    return changed(SUPERSEDED, "by:" + successor, "was:" + originalKind());
  }

  public Row retiredAt(Instant time) {
    return changed(RETIRED, "was:" + originalKind(), "retired:" + Times.format(time));
  }

  /** Hand-written bullets are never rewritten, so the row that replaces some names them instead. */
  public Row overruling(List<String> notes) {
    return notes.isEmpty()
        ? this
        : new Row(kind, text, stale, replaced("overrules", "overrules:" + String.join(",", notes)));
  }

  List<String> overruledNotes() {
    return field("overrules").map(ids -> List.of(ids.split(","))).orElse(List.of());
  }

  public Row retagged(Kind to) {
    return live()
        ? new Row(to.label(), text, stale, fields)
        : new Row(kind, text, stale, replaced("was", "was:" + to.label()));
  }

  /** The field holds the chance that the row is still true, and evidence leaves it none. */
  public Row markedStale(boolean mark) {
    return new Row(kind, text, mark, mark ? replaced("stale", "stale:0.00") : replaced("stale"));
  }

  public Row revived() {
    return changed(field("was").orElse(Kind.DECISION.label()));
  }

  private Row changed(String newKind, String... added) {
    return new Row(newKind, text, stale, replaced("by|was|retired", added));
  }

  private List<String> replaced(String keys, String... added) {
    return Stream.concat(
            fields.stream().filter(field -> !field.matches("(?i)(" + keys + "):.*")),
            Stream.of(added))
        .toList();
  }
}
