package dev.jevmem.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Json;
import dev.jevmem.base.Kind;
import dev.jevmem.compose.LineWriter;
import dev.jevmem.decide.Decider;
import dev.jevmem.decide.Decision;
import dev.jevmem.decide.EmbeddedDecider;
import dev.jevmem.decide.Fact;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Memory;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.remote.Remote;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Calls;
import dev.jevmem.state.Embeddings;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import dev.jevmem.state.Outcome;
import dev.jevmem.state.Pauses;
import dev.jevmem.state.State;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The only way into memory: turns are scrubbed and queued, then decided and written, oldest first.
 */
public final class Capture {
  private static final int BATCH = 200;
  private static final long BATCH_NANOS = 500_000_000;

  private final State state;
  private final Memory memory;
  private final Journal journal;
  private final Pauses pauses;
  private final Embeddings embeddings;
  private final Thresholds thresholds;
  private final EmbeddedDecider embedded;
  private final Remote remote;
  private final Planner planner;

  /** {@code warnings} hears of remote services that failed. */
  public Capture(
      Project project, Config config, State state, Memory memory, Consumer<String> warnings) {
    this.state = state;
    this.memory = memory;
    this.journal = new Journal(state.database());
    this.pauses = new Pauses(state.database());
    this.embeddings = new Embeddings(state.database());
    this.thresholds = Thresholds.of(config);
    this.embedded = new EmbeddedDecider(thresholds, new Labels(state.database())::taste);
    this.remote = new Remote(project, config, new Calls(state.database()), warnings);
    this.planner =
        new Planner(remote.decider(embedded), remote.writer(), thresholds, embeddings, journal);
  }

  /**
   * Saves a turn because the person says so.
   *
   * @param kind null to let the encoder choose
   * @param whole whether the message is the row, rather than a turn to find one in
   */
  public Outcome insist(Turn turn, @Nullable Kind kind, boolean whole) throws IOException {
    write(result -> {});
    Decider told =
        (exchange, related) -> {
          Stream<Fact> best = embedded.candidates(exchange).stream().limit(1);
          List<Fact> facts =
              best.map(
                      fact ->
                          new Fact(
                              kind == null ? fact.kind() : kind,
                              fact.source(),
                              whole ? turn.user() : fact.words(),
                              whole ? turn.user() : fact.context(),
                              1))
                  .toList();
          return new Decision(
              "you", Decision.Verdict.SAVE, "no words for a row", facts, List.of(), null);
        };
    Document document = memory.readForChange();
    Outcome outcome = local(told).plan(turn, journal.exchange(turn), document);
    state
        .database()
        .transaction(
            () -> {
              if (journal.find(turn.id()).isEmpty()) {
                journal.add(turn, false);
              }
              journal.plan(turn.id(), outcome, Outcome.NONE);
            });
    write(result -> {});
    return outcome;
  }

  private Planner local(Decider decider) {
    return new Planner(decider, LineWriter.EXTRACT, thresholds, embeddings, journal);
  }

  /** Queues a turn, unless it has been taken already. */
  public void accept(Turn turn) {
    Journal.Entry known = journal.find(turn.id()).orElse(null);
    if (known == null) {
      if (!journal.hasEcho(turn.origin())) {
        boolean offRecord =
            Turn.isOffTheRecord(turn.user())
                || pauses.covers(turn.ts())
                || journal.isPurged(turn.origin().thread());
        journal.add(offRecord ? turn.withoutText() : turn.mapText(Scrubber::scrub), offRecord);
      }
      return;
    }
    journal.number(turn);
    // A hook can know the answer before the log does.
    boolean knowsLess = turn.assistant() == null && known.turn().assistant() != null;
    if (known.turn().provisional() && !known.offRecord() && !knowsLess) {
      Turn clean = turn.mapText(Scrubber::scrub);
      journal.revise(
          clean,
          !Objects.equals(clean.assistant(), known.turn().assistant())
              || !clean.answers().equals(known.turn().answers()));
    }
  }

  /** Queues again each turn that has a row which has left the file, unless that row was retired. */
  public void restore() throws IOException {
    Document document = memory.read();
    state
        .database()
        .transaction(
            () ->
                journal.restorableRows().stream()
                    .filter(row -> document.row(row.getKey()).isEmpty())
                    .forEach(row -> journal.restore(row.getValue())));
  }

  /** Plans a turn that is thrown away, so that the first real one finds the models loaded. */
  public void warmUp() {
    Turn sample =
        new Turn(
            "",
            Instant.EPOCH,
            "We decided to store sessions in Redis.",
            "Done.",
            List.of(),
            Turn.Status.COMPLETE,
            false,
            Origin.direct("", ""));
    Document rows = new Document("- [decision] Sessions are kept in memory".getBytes(UTF_8));
    Json.read(
        Json.write(
            local(embedded)
                .plan(
                    Json.read(Json.write(sample.mapText(Scrubber::scrub)), Turn.class),
                    journal.exchange(sample),
                    rows)),
        Outcome.class);
  }

  /** Embeds the live rows ahead of need. False if it was stopped first. */
  public boolean embedRows(BooleanSupplier stop) throws IOException {
    memory.read().remembered().stream()
        .takeWhile(row -> !stop.getAsBoolean())
        .forEach(row -> embeddings.of(row.text()));
    return !stop.getAsBoolean();
  }

  /**
   * Takes note of rows that people have retired, and removes those of rolled-back turns, which a
   * stash or another branch can bring back.
   */
  public void reconcile() throws IOException {
    Document now = memory.read();
    List<Row> retired =
        now.rows().stream().filter(row -> row.retired() && !journal.isRetired(row.id())).toList();
    retired.forEach(row -> journal.markRetired(row.id(), true));
    List<String> back =
        journal.withdrawn().entrySet().stream()
            .filter(
                gone ->
                    now.row(gone.getKey())
                        .filter(row -> row.ts().equals(gone.getValue()))
                        .isPresent())
            .map(Map.Entry::getKey)
            .toList();
    if (!back.isEmpty()) {
      memory.update(document -> back.forEach(document::remove));
    }
  }

  /** Decides and writes the queued turns. If the file cannot be written now, they stay queued. */
  public void drain(Consumer<Result> results, BooleanSupplier stop) throws IOException {
    write(results);
    while (!stop.getAsBoolean()) {
      List<Journal.Entry> batch = journal.oldest(Journal.Stage.TO_DECIDE, BATCH);
      if (batch.isEmpty()) {
        return;
      }
      if (batch.size() > 1 && !remote.decides()) {
        embedded.expect(batch.stream().map(entry -> journal.exchange(entry.turn())).toList());
      }
      for (Iterator<Journal.Entry> entries = batch.iterator();
          entries.hasNext() && !stop.getAsBoolean(); ) {
        decideForAWhile(entries);
        write(results);
      }
    }
  }

  /** Others wait while the database is written, and the person waits for the first rows. */
  private void decideForAWhile(Iterator<Journal.Entry> entries) throws IOException {
    Document document = memory.readForChange();
    long deadline = System.nanoTime() + BATCH_NANOS;
    state
        .database()
        .transaction(
            () -> {
              do {
                decide(entries.next(), document);
              } while (entries.hasNext() && System.nanoTime() < deadline);
            });
  }

  private void decide(Journal.Entry entry, Document document) {
    Turn turn = entry.turn();
    Outcome before = entry.outcome();
    boolean rolledBack = entry.status() == Turn.Status.ROLLED_BACK;
    if (!rolledBack
        && !before.saved().stream().allMatch(saved -> isUntouched(saved.row(), document))) {
      // A person has edited, retired or removed what this turn saved, and has the last word.
      journal.finish(turn.id());
      return;
    }
    if (rolledBack) {
      journal.markWithdrawn(Planner.usualIds(turn), turn.ts());
    }
    before.undoIn(document, turn.ts());
    before
        .finished()
        .forEach(
            todo -> journal.markRetired(todo, document.row(todo).map(Row::retired).orElse(true)));
    Outcome outcome;
    if (rolledBack || entry.offRecord()) {
      outcome = Outcome.skip(rolledBack ? "rolled back" : "off the record");
    } else {
      outcome = planner.plan(turn, journal.exchange(turn), document);
    }
    outcome.applyTo(document, turn.ts());
    outcome.finished().forEach(todo -> journal.markRetired(todo, true));
    journal.plan(turn.id(), outcome, before);
  }

  private static boolean isUntouched(Row saved, Document document) {
    return document
        .row(saved.id())
        .filter(
            row ->
                !row.retired()
                    && row.text().equals(saved.text())
                    && row.originalKind().equals(saved.originalKind()))
        .isPresent();
  }

  /** Puts the decided turns' changes into the file. A run that was killed may have left some. */
  public void write(Consumer<Result> results) throws IOException {
    List<Journal.Entry> decided = journal.oldest(Journal.Stage.TO_WRITE, BATCH);
    if (decided.isEmpty()) {
      return;
    }
    Map<String, List<Row>> touched = new HashMap<>();
    if (decided.stream()
        .anyMatch(entry -> entry.outcome().changesRows() || entry.undo().changesRows())) {
      memory.update(
          document ->
              decided.forEach(entry -> touched.put(entry.turn().id(), apply(entry, document))));
    }
    state.database().transaction(() -> decided.forEach(entry -> journal.finish(entry.turn().id())));
    decided.forEach(
        entry ->
            results.accept(
                new Result(
                    entry.turn(),
                    entry.status(),
                    entry.outcome(),
                    entry.undo(),
                    touched.getOrDefault(entry.turn().id(), List.of()))));
  }

  private static List<Row> apply(Journal.Entry entry, Document document) {
    Outcome outcome = entry.outcome();
    entry.undo().undoIn(document, entry.turn().ts());
    outcome.applyTo(document, entry.turn().ts());
    return Stream.concat(
            outcome.saved().stream().flatMap(saved -> saved.supersedes().stream()),
            outcome.finished().stream())
        .flatMap(id -> document.row(id).stream())
        .toList();
  }
}
