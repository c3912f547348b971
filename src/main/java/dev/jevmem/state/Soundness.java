package dev.jevmem.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.sqlite.SQLiteErrorCode;

/** Finds the damage that SQLite does not call corruption: in the schema's text, or in a row's. */
final class Soundness {
  private static final Map<String, Check> CHECKS =
      Map.of(
          "turns", new Check(Journal.ENTRY + "WHERE", Journal::entry),
          "labels",
              new Check(
                  "SELECT label FROM labels WHERE",
                  row -> Json.readStored(row.getString(1), Labels.Label.class)),
          "settings",
              new Check(
                  "SELECT value FROM settings WHERE key = 'fit' AND",
                  row -> Json.readStored(row.getString(1), Labels.Fit.class)),
          "answers",
              new Check(
                  "SELECT answer FROM answers WHERE",
                  row -> Json.read(row.getString(1), JsonNode.class)),
          "worktrees",
              new Check("SELECT path FROM worktrees WHERE", row -> Path.of(row.getString(1))));

  private record Check(String selectWhere, Database.Reader<?> reader) {}

  private Soundness() {}

  /** Reads the whole file, so it is only for after an error. */
  static boolean of(Path file) {
    try (Database database = new Database(file.toString());
        Database model = StateFile.migrate(new Database(""), StateFile.version(database))) {
      return schema(database).equals(schema(model))
          && database.list("PRAGMA integrity_check(1)", row -> row.getString(1)).contains("ok")
          && (schema(model).isEmpty()
              || CHECKS.keySet().stream()
                  .allMatch(table -> unreadableRows(database, table).isEmpty()));
    } catch (Damaged e) {
      return false;
    } catch (IOException | Failure e) {
      // A busy or full disk says nothing of the file.
      return !(e.getCause() instanceof SQLException cause
          && cause.getErrorCode() == SQLiteErrorCode.SQLITE_ERROR.code);
    }
  }

  private static Set<String> schema(Database database) {
    return Set.copyOf(
        database.list(
            "SELECT sql FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite%'",
            row -> row.getString(1).replaceAll("\\s", "")));
  }

  /** The ids of the table's rows that jevmem could not read back. */
  static List<Long> unreadableRows(Database database, String table) {
    Check check = CHECKS.get(table);
    return check == null
        ? List.of()
        : database.list("SELECT rowid FROM main." + table, row -> row.getLong(1)).stream()
            .filter(row -> !isReadable(database, check, row))
            .toList();
  }

  private static boolean isReadable(Database database, Check check, long row) {
    try {
      database.list(check.selectWhere + " rowid = ?", check.reader, row);
      return true;
    } catch (UncheckedIOException | IllegalArgumentException e) {
      return false;
    }
  }
}
