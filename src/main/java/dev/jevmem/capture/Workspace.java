package dev.jevmem.capture;

import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Times;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Memory;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.ScratchMemory;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.state.Database;
import dev.jevmem.state.State;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.function.Consumer;

/** A project with its settings, state and memory open. */
public record Workspace(Project project, Config config, State state, Memory memory, boolean dryRun)
    implements AutoCloseable {
  public static final Duration FIRST_RUN = Duration.ofHours(24);

  public static Workspace open(Project project) throws IOException {
    return open(project, false);
  }

  /** A dry run works on copies of the state and the memory. */
  public static Workspace open(Project project, boolean dryRun) throws IOException {
    Config config = Config.load(project);
    MemoryFile file = new MemoryFile(project, config);
    Document document = file.read();
    State state = dryRun ? State.scratchCopy(project) : State.open(project);
    if (state.horizon().isEmpty()) {
      // Rows with no state mean that the state was lost. Going further back would bring back
      // deleted rows.
      Instant now = Times.now();
      state.setHorizon(
          document.rows().stream()
              .map(Row::ts)
              .filter(ts -> ts.isAfter(Instant.EPOCH) && !ts.isAfter(now))
              .max(Comparator.naturalOrder())
              .orElse(now.minus(FIRST_RUN)));
    }
    return new Workspace(
        project, config, state, dryRun ? new ScratchMemory(document) : file, dryRun);
  }

  public Capture capture(Consumer<String> warnings) {
    return new Capture(project, config, state, memory, warnings);
  }

  /** Runs work that takes turns. Other processes wait, so that no turn is decided twice. */
  public void exclusively(Database.Work work) throws IOException {
    if (dryRun) {
      work.run();
      return;
    }
    FileMutex lock = FileMutex.acquire(project.createStateFolder().resolve("capture.lock"));
    try (lock) {
      work.run();
    }
  }

  @Override
  public void close() {
    state.close();
  }
}
