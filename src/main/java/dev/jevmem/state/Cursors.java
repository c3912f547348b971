package dev.jevmem.state;

import dev.jevmem.tail.Bookmark;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How far each log has been read. */
public record Cursors(Database database) {

  /**
   * A place to go on from.
   *
   * @param bookmark where to go on: the start of the open turn, if there is one
   * @param parserState what the log's parser needs to go on from there
   */
  public record Cursor(Bookmark bookmark, String parserState) {}

  /**
   * What is enough to tell that a log needs no reading.
   *
   * @param stamp the log's stamp when it was last read
   * @param due when, in epoch milliseconds, its open turn has been quiet for long enough; else 0
   */
  public record Seen(String stamp, long due) {}

  public Map<String, Seen> allSeen() {
    Map<String, Seen> seen = new HashMap<>();
    database
        .list(
            "SELECT log, stamp, due FROM cursors",
            row -> Map.entry(row.getString(1), new Seen(row.getString(2), row.getLong(3))))
        .forEach(entry -> seen.put(entry.getKey(), entry.getValue()));
    return seen;
  }

  public Optional<Cursor> of(String log) {
    return database.first(
        "SELECT position, inode, preceding, parser FROM cursors WHERE log = ?",
        row ->
            new Cursor(
                new Bookmark(row.getLong(1), row.getString(2), row.getString(3)), row.getString(4)),
        log);
  }

  /** A new alias can make turns ours that were passed over, so the logs must be read again. */
  public void forgetIfAnyIsNew(List<String> aliases) {
    for (String alias : aliases) {
      if (!database.exists("SELECT 1 FROM aliases WHERE alias = ?", alias)) {
        database.run("DELETE FROM cursors");
        database.run("INSERT OR IGNORE INTO aliases VALUES (?)", alias);
      }
    }
  }

  public void save(String log, Seen seen, Cursor cursor) {
    Bookmark at = cursor.bookmark();
    database.run(
        "INSERT OR REPLACE INTO cursors VALUES (?, ?, ?, ?, ?, ?, ?)",
        log,
        seen.stamp(),
        seen.due(),
        at.offset(),
        at.inode(),
        at.precedingBytes(),
        cursor.parserState());
  }
}
