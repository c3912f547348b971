package dev.jevmem.view;

import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.compose.RowText;
import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.FirstTier;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Block;
import dev.jevmem.recall.Gate;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import dev.jevmem.state.State;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a project's memory and turns into an overview. */
public final class Survey {
  private static final int NEAR_MISSES = 200;
  private static final int LONGEST_ROW = 2_000;
  private static final int LONGEST_FIELD = 64;
  private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");
  private static final Instant LATEST = Instant.parse("2100-01-01T00:00:00Z");

  private final Document document;
  private final Journal journal;
  private final Turns turns;
  private final Map<String, String> turnOfRow;
  private final Sources sources;
  private final Map<Row, String> objections = new HashMap<>();
  private int unchecked;

  private Survey(Document document, State state) {
    this.document = document;
    this.journal = new Journal(state.database());
    this.turns = new Turns(state.database());
    this.turnOfRow = turns.sources();
    this.sources = new Sources(journal, turnOfRow.size() + NEAR_MISSES);
  }

  /** The encoder checks at most {@code newChecks} rows that it has never seen. */
  public static Overview of(Project project, int newChecks) throws IOException {
    Config config = Config.load(project);
    Document document = new MemoryFile(project, config).read();
    try (State state = State.openToRead(project)) {
      Survey survey = new Survey(document, state);
      survey.check(Gate.remembering(config, state.database()), newChecks);
      List<Overview.Item> items =
          Stream.concat(document.rows().stream(), document.notes().stream())
              .map(survey::item)
              .toList();
      List<Overview.Miss> misses = survey.misses(new Labels(state.database()));
      return new Overview(
          Scrubber.scrub(Objects.toString(project.root().getFileName(), "/")),
          config.memoryFile(),
          Times.now().toEpochMilli(),
          document.conflictLine().orElse(0),
          survey.unchecked,
          items,
          misses,
          survey.sources.all(),
          survey.days());
    }
  }

  /** Rows from elsewhere go first, since those that were saved here have passed one check. */
  private void check(Gate gate, int newChecks) {
    List<Row> rows = new ArrayList<>(document.remembered());
    rows.sort(Comparator.comparing(row -> turnOfRow.containsKey(row.id())));
    int unseen = 0;
    for (Row row : rows) {
      boolean known = gate.knows(row);
      Optional<String> objection = known ? gate.objection(row) : Gate.plainObjection(row.text());
      if (!known && objection.isEmpty() && unseen++ < newChecks) {
        objection = gate.objection(row);
      }
      objection.ifPresent(why -> objections.put(row, why));
    }
    unchecked = Math.max(0, unseen - newChecks);
  }

  private Overview.Item item(Row row) {
    String text = Excerpt.around(Block.text(row), "", LONGEST_ROW);
    String turn = turnOfRow.get(row.id());
    return new Overview.Item(
        field(row.id()),
        field(row.live() ? row.kind() : row.originalKind()),
        text,
        row.live() ? "live" : row.retired() ? "retired" : "superseded",
        row.isNote(),
        row.stale(),
        millis(row.ts()),
        row.field("retired").flatMap(Times::parse).map(Survey::millis).orElse(0L),
        Math.min(1, row.confidence()),
        field(row.successor().orElse("")),
        objections.getOrDefault(row, ""),
        turn == null ? null : journal.find(turn).map(from -> sources.add(from, text)).orElse(null));
  }

  /** A row's comment is as much people's typing as its text is. */
  private static String field(String value) {
    return Texts.head(Scrubber.scrub(RowFormat.oneLine(value)), LONGEST_FIELD);
  }

  /** A mistyped year must not stretch the chart, or be more than a browser's clock can hold. */
  private static long millis(Instant time) {
    return time.isAfter(EARLIEST) && time.isBefore(LATEST) ? time.toEpochMilli() : 0;
  }

  private List<Overview.Miss> misses(Labels labels) {
    // The label that `missed` leaves names no turn, only the words.
    Set<String> judged =
        labels.all().stream().map(label -> label.exchange().user()).collect(Collectors.toSet());
    FirstTier firstTier = FirstTier.shipped();
    List<Overview.Miss> misses = new ArrayList<>();
    for (Turns.NearMiss miss : turns.nearMisses(NEAR_MISSES)) {
      Journal.Entry entry = journal.find(miss.turn()).orElseThrow();
      String words = likeliestSentence(firstTier, journal.exchange(entry.turn()));
      if (!judged.contains(words)) {
        misses.add(
            new Overview.Miss(words, miss.scoreName(), miss.score(), sources.add(entry, words)));
      }
    }
    return misses;
  }

  private static String likeliestSentence(FirstTier firstTier, Exchange exchange) {
    FirstTier.Reading reading = firstTier.read(exchange);
    String words =
        IntStream.range(0, reading.scores().length)
            .boxed()
            .max(Comparator.comparingDouble(i -> reading.scores()[i]))
            .map(i -> reading.sentences().get(i).text())
            .orElse(exchange.user());
    return RowText.limit(Scrubber.scrub(RowFormat.oneLine(words)));
  }

  private List<Overview.Day> days() {
    Map<Long, Overview.Day> days = new TreeMap<>();
    turns.counts().forEach(count -> count(days, count.getKey(), count.getValue(), 0));
    document.rows().forEach(row -> count(days, row.ts(), 0, 1));
    return List.copyOf(days.values());
  }

  private static void count(Map<Long, Overview.Day> days, Instant time, int turns, int rows) {
    if (millis(time) > 0) {
      long day = LocalDate.ofInstant(time, ZoneId.systemDefault()).toEpochDay();
      days.merge(
          day,
          new Overview.Day(day, turns, rows),
          (sum, more) -> new Overview.Day(day, sum.turns() + turns, sum.rows() + rows));
    }
  }
}
