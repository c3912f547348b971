package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import picocli.CommandLine.Command;

@Command(name = "view", hidden = true)
final class ViewCommand extends ProjectCommand {
  @Override
  void run() {
    throw new Failure("this command is not built yet");
  }
}
