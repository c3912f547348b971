package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import picocli.CommandLine.Command;

@Command(name = "drawer", hidden = true)
final class DrawerCommand extends ProjectCommand {
  @Override
  void run() {
    throw new Failure("this command is not built yet");
  }
}
