package dev.jevmem.history;

import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says what has become of the rows that a turn saved or restated. */
final class Reversals {
  private final MemoryFile file;
  private final Database database;
  private String stamp = "";
  private Document document = new Document(new byte[0]);

  Reversals(MemoryFile file, Database database) {
    this.file = file;
    this.database = database;
  }

  List<Reversal> of(Said said) throws IOException {
    List<String> rows =
        database.list(
            "SELECT row FROM turn_rows WHERE turn = ?", row -> row.getString(1), said.turn().id());
    String current = rows.isEmpty() ? stamp : file.stamp();
    if (!current.equals(stamp)) {
      document = file.read();
      stamp = current;
    }
    List<Reversal> reversals = new ArrayList<>();
    for (Row row :
        rows.stream()
            .flatMap(id -> document.row(id).stream())
            .filter(row -> !row.live())
            .toList()) {
      Row next = row.successor().flatMap(document::row).orElse(null);
      Optional<Journal.Entry> source = row.successor().flatMap(new Journal(database)::sourceOf);
      reversals.add(
          new Reversal(
              row,
              next,
              source.map(entry -> entry.turn().id()).orElse(null),
              next == null || next.live() ? null : document.head(next.id()).orElse(null)));
    }
    return reversals;
  }
}
