package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.state.Pauses;
import dev.jevmem.state.State;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "resume", description = "Go back on the record after `pause`.")
final class ResumeCommand extends ProjectCommand {
  @Override
  void run() throws IOException {
    try (State state = State.open(project())) {
      boolean changed = new Pauses(state.database()).resume(Times.now());
      print(Json.object().put("paused", false), changed ? "resumed" : "not paused");
    }
  }
}
