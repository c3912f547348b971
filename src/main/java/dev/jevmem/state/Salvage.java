package dev.jevmem.state;

import dev.jevmem.base.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Carries what can still be read from a damaged state database into a new one. */
final class Salvage {
  private static final int ROWS_AT_ONCE = 16;
  private static final int MOST_ROWS = 10_000_000;

  // The tables that cannot be made again, by what they mean to the person.
  private static final Map<String, List<String>> KEPT =
      new TreeMap<>(
          Map.of(
              "the history of turns", List.of("turns", "turn_rows", "reverts", "withdrawn"),
              "pauses and purges", List.of("pauses", "purged"),
              "labels and the fit", List.of("labels", "settings"),
              "the list of forgotten rows", List.of("retired"),
              "former worktrees", List.of("worktrees"),
              "the log of remote calls", List.of("calls")));

  private Salvage() {}

  /** Copies the damaged file's rows, and names what could not be read whole. */
  static List<String> copy(Path damaged, Database fresh) {
    List<String> tables;
    try {
      fresh.run("ATTACH ? AS old", damaged.toUri() + "?mode=ro");
      tables = fresh.list("SELECT name FROM old.sqlite_schema", row -> row.getString(1));
    } catch (Failure unreadable) {
      tables = List.of();
    }
    List<String> lost = new ArrayList<>();
    for (Map.Entry<String, List<String>> part : KEPT.entrySet()) {
      boolean whole = !tables.isEmpty();
      for (String table : part.getValue()) {
        whole &= !tables.contains(table) || copyTable(table, fresh);
        for (long row : Soundness.unreadableRows(fresh, table)) {
          fresh.run("DELETE FROM main." + table + " WHERE rowid = ?", row);
          whole = false;
        }
      }
      if (!whole) {
        lost.add(part.getKey());
      }
    }
    if (!lost.isEmpty()) {
      // Turns that are no longer known would be taken again, and bring back deleted rows.
      fresh.run("DELETE FROM main.settings WHERE key = 'horizon'");
    }
    return lost;
  }

  private static boolean copyTable(String table, Database fresh) {
    String copy = "INSERT OR IGNORE INTO main." + table + " SELECT * FROM old." + table;
    try {
      return fresh.run(copy) == number(fresh, "count(*)", table);
    } catch (Failure badPage) {
      long last = Math.min(number(fresh, "max(rowid)", table), MOST_ROWS);
      for (long from = 0; from <= last; from += ROWS_AT_ONCE) {
        try {
          fresh.run(copy + " WHERE rowid >= ? AND rowid < ?", from, from + ROWS_AT_ONCE);
        } catch (Failure sameBadPage) {
          // The rows after it may be sound.
        }
      }
      return false;
    }
  }

  private static long number(Database fresh, String what, String table) {
    try {
      return fresh.first("SELECT " + what + " FROM old." + table, row -> row.getLong(1)).orElse(0L);
    } catch (Failure badPage) {
      return -1;
    }
  }
}
