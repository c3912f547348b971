package dev.jevmem.eval;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.capture.Capture;
import dev.jevmem.capture.Result;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.ScratchMemory;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import dev.jevmem.state.State;
import dev.jevmem.transcript.Origin;
import dev.jevmem.transcript.Turn;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Runs cases through the capture path that {@code observe} uses, each with a memory of its own. */
public final class Evaluator implements AutoCloseable {
  private static final Instant EARLIER = Instant.parse("2020-01-01T00:00:00Z");

  private final State state = State.scratch();
  private final Journal journal = new Journal(state.database());
  private final ScratchMemory memory = new ScratchMemory(new Document(new byte[0]));
  private final Capture capture;
  private int runs;

  /** The project's settings, consents and fit apply. Its memory is not touched. */
  public Evaluator(Project project, Consumer<String> warnings) throws IOException {
    try (State own = State.openIfThere(project)) {
      new Labels(own.database()).lastFit().ifPresent(new Labels(state.database())::keep);
    }
    capture = new Capture(project, Config.load(project), state, memory, warnings);
    capture.warmUp();
  }

  public Trial run(Case source) throws IOException {
    Document document = new Document(new byte[0]);
    for (JsonNode row : source.json().path("existing")) {
      document.add(
          Row.of(
              row.get("id").asText(),
              row.path("kind").asText("decision").toLowerCase(Locale.ROOT),
              row.get("text").asText(),
              EARLIER,
              1));
    }
    memory.replace(document);
    capture.embedRows(() -> false);
    Origin origin = Origin.direct("eval", "case " + runs++);
    Turn before =
        new Turn(
            origin.thread() + " before",
            EARLIER,
            "",
            Scrubber.scrub(source.previous()),
            List.of(),
            Turn.Status.COMPLETE,
            false,
            origin);
    journal.add(before, false);
    journal.finish(before.id());
    List<Result> results = new ArrayList<>();
    long start = System.nanoTime();
    capture.accept(
        new Turn(
            origin.thread(),
            EARLIER.plusSeconds(1),
            source.user(),
            source.assistant(),
            List.of(),
            Turn.Status.COMPLETE,
            false,
            origin));
    capture.drain(results::add, () -> false);
    return new Trial(source, results.get(0).outcome(), (System.nanoTime() - start) / 1e6);
  }

  @Override
  public void close() {
    state.close();
  }
}
