package dev.jevmem.cli;

import dev.jevmem.agent.HookClient;
import picocli.CommandLine.Command;

/** {@link dev.jevmem.Main} runs a bare {@code hook} itself, sooner. This one is for the help. */
@Command(
    name = "hook",
    description = "Answer an agent's hook event, given as JSON on stdin. It always exits with 0.")
final class HookCommand implements Runnable {
  @Override
  public void run() {
    HookClient.main();
  }
}
