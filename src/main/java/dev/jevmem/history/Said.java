package dev.jevmem.history;

import dev.jevmem.base.Json;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import dev.jevmem.transcript.Turn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * An exchange in the history.
 *
 * @param seq the turn's key in the journal and the index
 */
public record Said(long seq, Turn turn, Turn.Status status) {
  static final String SELECT = "SELECT seq, turn, status FROM turns ";

  /** Rows that were offered by a command or a tool are stored as turns, but nobody said them. */
  static final String SPOKEN =
      "NOT off_record AND status != 'ROLLED_BACK' AND turn ->> '$.origin.tool' NOT IN ('mcp', 'missed')";

  static Said read(ResultSet row) throws SQLException {
    return new Said(
        row.getLong(1),
        Json.readStored(row.getString(2), Turn.class),
        Turn.Status.valueOf(row.getString(3)));
  }

  /** The turn that a person means: by its id or the start of it, a row's id, or {@code last}. */
  static Optional<Journal.Entry> lookUp(String typed, Database database) {
    String id = typed.strip().toLowerCase(Locale.ROOT);
    return (id.equals("last")
            ? database.first(
                "SELECT id FROM turns WHERE " + SPOKEN + " ORDER BY ts DESC, seq DESC LIMIT 1",
                row -> row.getString(1))
            : Optional.of(id).filter(given -> !given.isEmpty()))
        .flatMap(new Journal(database)::lookUp);
  }

  /** The message, and what the person answered to the agent's forms. */
  public String message() {
    return turn.user()
        + turn.answers().stream()
            .map(each -> "\n\n" + each.question() + "\n" + each.answer())
            .collect(Collectors.joining());
  }

  public String reply() {
    return Objects.requireNonNullElse(turn.assistant(), "");
  }

  String text() {
    return message() + "\n" + reply();
  }
}
