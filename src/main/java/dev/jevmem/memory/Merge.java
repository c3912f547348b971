package dev.jevmem.memory;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges two branches' versions of JEVMEM.md, row by row, so that it never conflicts. */
public final class Merge {
  private Merge() {}

  /**
   * Makes a line-by-line union of the two versions true.
   *
   * @param clash whether a newer row and an older one, which replaced the same row, cannot both
   *     hold
   */
  public static void settle(
      Document union,
      Document base,
      Document ours,
      Document theirs,
      java.util.function.BiPredicate<Row, Row> clash) {
    List<List<String>> rivals = new ArrayList<>();
    for (Row row : union.rows()) {
      Row was = base.row(row.id()).orElse(null);
      Row our = ours.row(row.id()).orElse(null);
      Row their = theirs.row(row.id()).orElse(null);
      Row merged =
          Objects.equals(our, was)
              ? their
              : Objects.equals(their, was) ? our : both(was, our, their);
      union.keepOnly(row.id(), merged);
      if (our != null && their != null && !our.successor().equals(their.successor())) {
        rivals.add(Stream.of(our, their).flatMap(side -> side.successor().stream()).toList());
      }
    }
    for (List<String> successors : rivals) {
      List<Row> heads =
          successors.stream()
              .flatMap(id -> union.head(id).stream())
              .distinct()
              .sorted(Comparator.comparing(Row::ts).thenComparing(Row::id))
              .toList();
      if (heads.size() == 2 && clash.test(heads.get(1), heads.get(0))) {
        union.change(heads.get(0).id(), older -> older.supersededBy(heads.get(1).id()));
      }
    }
    // A union also brings back a hand-written line that one side changed beside the other's new
    // row.
    Set<String> gone = new HashSet<>(base.otherLines());
    Set<String> inTheirs = theirs.otherLines();
    gone.removeAll(
        ours.otherLines().stream().filter(inTheirs::contains).collect(Collectors.toSet()));
    union.removeOtherLines(gone::contains);
    union.sortNeighbours();
  }

  /** Both sides changed the row. An end outranks an edit, and an edited text is kept. */
  private static @Nullable Row both(@Nullable Row was, @Nullable Row our, @Nullable Row their) {
    if (our == null || their == null) {
      return our == null ? their : our;
    }
    Row state = (our.live() && !their.live()) || their.retired() ? their : our;
    String text = was != null && our.text().equals(was.text()) ? their.text() : our.text();
    return new Row(state.kind(), text, state.stale(), state.fields());
  }
}
