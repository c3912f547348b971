package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.state.Pauses;
import dev.jevmem.state.State;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "pause",
    description = "Go off the record. What is said until `resume` is never stored.")
final class PauseCommand extends ProjectCommand {
  @Override
  void run() throws IOException {
    // No config or JEVMEM.md is read, so that a fault in them cannot keep someone on the record.
    try (State state = State.open(project())) {
      boolean changed = new Pauses(state.database()).pause(Times.now());
      print(
          Json.object().put("paused", true),
          changed
              ? "paused: nothing said from now until `jevmem resume` is stored"
              : "already paused");
    }
  }
}
