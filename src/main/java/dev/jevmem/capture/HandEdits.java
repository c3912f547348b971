package dev.jevmem.capture;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Times;
import dev.jevmem.compose.RowText;
import dev.jevmem.memory.Memory;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Journal;
import dev.jevmem.state.State;
import java.io.IOException;
import java.time.Instant;
import java.util.UUID;

/** Rows that a person adds or retires by command. They are scrubbed, but nothing judges them. */
public record HandEdits(State state, Memory memory) {

  /** The new row, or the live one that has this very text. */
  public Row add(Kind kind, String words) throws IOException {
    String text = RowText.limit(Scrubber.scrub(RowFormat.oneLine(Scrubber.scrub(words))));
    Instant now = Times.now();
    Row[] added = {Row.of(Ids.of(6, UUID.randomUUID()), kind.label(), text, now, 1)};
    memory.update(
        document -> {
          document.live(kind).stream()
              .filter(row -> row.text().equals(text))
              .findFirst()
              .ifPresent(same -> added[0] = same);
          document.add(added[0]);
        });
    return added[0];
  }

  public Row forget(String id) throws IOException {
    Row row =
        memory
            .readForChange()
            .row(id)
            .orElseThrow(
                () ->
                    new Failure(
                        "no row has the id "
                            + RowFormat.oneLine(id)
                            + "; `jevmem list --all` shows the ids, and a plain bullet is forgotten by deleting it"));
    Row retired = row.retired() ? row : row.retiredAt(Times.now());
    memory.update(document -> document.change(id, current -> retired));
    new Journal(state.database()).markRetired(id, true);
    return retired;
  }
}
