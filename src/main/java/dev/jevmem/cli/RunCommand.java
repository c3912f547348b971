package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import picocli.CommandLine.Command;

@Command(name = "run", hidden = true)
final class RunCommand extends ProjectCommand {
  @Override
  void run() {
    throw new Failure("this command is not built yet");
  }
}
