package dev.jevmem.feedback;

import static java.util.Objects.requireNonNull;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Ids;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Times;
import dev.jevmem.capture.Workspace;
import dev.jevmem.decide.Exchange;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import dev.jevmem.state.Outcome;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Takes the person's verdict on a decision: it is kept as a label, and the file is mended at once.
 */
public final class Corrections {
  private final Workspace workspace;
  private final Journal journal;
  private final Labels labels;

  /**
   * What a verdict was about, and what was done. {@code rows} are the rows as they were left, or
   * removed.
   */
  public record Mended(String action, List<Row> rows) {}

  /** A row, or a turn with the rows that it saved. */
  private record Subject(Journal.@Nullable Entry entry, List<Row> rows) {}

  public Corrections(Workspace workspace) {
    this.workspace = workspace;
    this.journal = new Journal(workspace.state().database());
    this.labels = new Labels(workspace.state().database());
  }

  public Mended right(String id) throws IOException {
    Subject subject = find(id);
    for (Row row : subject.rows) {
      label("right", subject, row, Kind.parse(row.originalKind()).orElse(Kind.DECISION));
    }
    // A turn that was skipped for repeating a row did hold a fact, so it is no example of a skip.
    if (subject.rows.isEmpty() && requireNonNull(subject.entry).outcome().restated().isEmpty()) {
      label("right", subject, null, null);
    }
    return new Mended("confirmed", subject.rows);
  }

  /** With neither {@code kind} nor {@code none}, the opposite of what happened is meant. */
  public Mended wrong(String id, @Nullable Kind kind, boolean none) throws IOException {
    Subject subject = find(id);
    if (subject.rows.isEmpty()) {
      if (none) {
        return right(id);
      }
      Turn turn = requireNonNull(subject.entry).turn();
      Mended added = save(turn, kind, false);
      label("wrong", subject, null, kindOf(added, kind));
      return added;
    }
    List<Row> rows = kind == null ? subject.rows : subject.rows.subList(0, 1);
    workspace
        .memory()
        .update(
            document ->
                rows.forEach(
                    row -> {
                      if (kind == null) {
                        document.remove(row.id());
                      } else {
                        document.change(row.id(), current -> current.retagged(kind));
                      }
                    }));
    for (Row row : rows) {
      label("wrong", subject, row, kind);
      if (kind == null) {
        journal.markRetired(row.id(), true);
      }
    }
    return kind == null
        ? new Mended("removed", rows)
        : new Mended("retagged", List.of(rows.get(0).retagged(kind)));
  }

  public Mended missed(String text, @Nullable Kind kind) throws IOException {
    String id = Ids.of(12, UUID.randomUUID());
    Turn turn =
        new Turn(
            id,
            Times.now(),
            Scrubber.scrub(text),
            null,
            List.of(),
            Turn.Status.COMPLETE,
            false,
            Origin.direct("missed", id));
    Mended added = save(turn, kind, true);
    labels.put(
        Ids.of(12, turn.user()),
        new Labels.Label("missed", journal.exchange(turn), "", kindOf(added, kind)));
    return added;
  }

  private static Kind kindOf(Mended mended, @Nullable Kind given) {
    return given != null
        ? given
        : Kind.parse(mended.rows.get(0).originalKind()).orElse(Kind.DECISION);
  }

  private Mended save(Turn turn, @Nullable Kind kind, boolean whole) throws IOException {
    Outcome outcome = workspace.capture(warning -> {}).insist(turn, kind, whole);
    if (!outcome.saved().isEmpty()) {
      return new Mended("added", outcome.saved().stream().map(Outcome.Saved::row).toList());
    }
    Document document = workspace.memory().read();
    Row same =
        document.remembered().stream()
            .filter(row -> outcome.restated().contains(row.id()))
            .findFirst()
            .orElseThrow(
                () ->
                    new Failure(
                        "there are no words for a row in that; give them with `jevmem missed TEXT`"));
    return new Mended("already there", List.of(same));
  }

  private void label(String command, Subject subject, @Nullable Row row, @Nullable Kind kind) {
    String text = row == null ? "" : Scrubber.scrub(row.text());
    Exchange exchange =
        subject.entry == null ? new Exchange(text, "", "") : journal.exchange(subject.entry.turn());
    // A turn's strongest row and the turn itself are one subject, so that a second verdict replaces
    // the first.
    boolean wholeTurn =
        subject.entry != null
            && (row == null
                || subject.entry.outcome().saved().stream()
                    .limit(1)
                    .anyMatch(saved -> saved.row().id().equals(row.id())));
    labels.put(
        wholeTurn ? requireNonNull(subject.entry).turn().id() : requireNonNull(row).id(),
        new Labels.Label(command, exchange, text, kind));
  }

  private Subject find(String id) throws IOException {
    Document document = workspace.memory().read();
    Row row = document.row(id).orElse(null);
    if (row != null) {
      return new Subject(journal.sourceOf(id).orElse(null), List.of(row));
    }
    Journal.Entry entry =
        journal
            .lookUp(id)
            .orElseThrow(
                () ->
                    new Failure(
                        "no row or turn has the id "
                            + RowFormat.oneLine(id)
                            + "; `jevmem list --all` and `jevmem log` show the ids"));
    if (entry.offRecord()
        || entry.status() == Turn.Status.ROLLED_BACK
        || entry.stage() != Journal.Stage.DONE) {
      throw new Failure(
          "that turn was off the record, rolled back or not yet decided; use `jevmem missed TEXT` to add a fact");
    }
    List<Row> rows =
        entry.outcome().saved().stream()
            .flatMap(saved -> document.row(saved.row().id()).stream())
            .toList();
    if (rows.isEmpty() && !entry.outcome().saved().isEmpty()) {
      throw new Failure("that row has left the file already; `jevmem missed TEXT` adds it again");
    }
    return new Subject(entry, rows);
  }
}
