package dev.jevmem.history;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Texts;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.List;

/**
 * Erases a conversation. Its turns stay as empty shells, off the record, so that no replay takes
 * them again from its log or from a copy.
 *
 * @param rows the ids of the rows that it saved, which are the team's and stay in the file
 */
public record Purge(String conversation, int turns, List<String> rows) {
  private static final int SHORTEST_ID = 6;

  /** {@code id} names the conversation, or any turn in it. No other process may be taking turns. */
  public static Purge of(String id, Database database) throws IOException {
    Journal journal = new Journal(database);
    String thread =
        database
            .first("SELECT thread FROM turns WHERE thread = ? LIMIT 1", row -> row.getString(1), id)
            .or(() -> Said.lookUp(sure(id), database).map(entry -> entry.turn().origin().thread()))
            .orElseThrow(
                () ->
                    new Failure(
                        "no turn or conversation has the id "
                            + Texts.head(RowFormat.oneLine(id), 40)
                            + "; a history search shows the ids"));
    String inThread = "SELECT id FROM turns WHERE thread = ?1";
    List<String> rows =
        database.list(
            "SELECT row FROM turn_rows WHERE saved AND turn IN (" + inThread + ")",
            row -> row.getString(1),
            thread);
    List<String> turns = database.list(inThread, row -> row.getString(1), thread);
    database.transaction(
        () -> {
          database.run("INSERT OR IGNORE INTO purged VALUES (?)", thread);
          database.run("DELETE FROM turn_rows WHERE turn IN (" + inThread + ")", thread);
          for (String turn : turns) {
            Turn whole = journal.find(turn).orElseThrow().turn();
            new Labels(database).removeQuoting(whole);
            journal.erase(whole);
          }
          new Index(database).readWords();
          // Deleted words stay in the index's pages until they are merged.
          database.run("INSERT INTO history_words (history_words) VALUES ('optimize')");
        });
    // Likewise in the file's free pages, and in its log.
    database.script("VACUUM");
    if (database.first("PRAGMA wal_checkpoint(TRUNCATE)", row -> row.getBoolean(1)).orElse(false)) {
      throw new Failure(
          "another jevmem is reading, so old bytes remain on the disk; purge again when it is done");
    }
    return new Purge(thread, turns.size(), rows);
  }

  /** A slip of the finger must not name a conversation. */
  private static String sure(String id) {
    if (id.length() < SHORTEST_ID && !id.equals("last")) {
      throw new Failure(
          "a purge cannot be undone; give at least " + SHORTEST_ID + " characters of the id");
    }
    return id;
  }
}
