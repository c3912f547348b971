package dev.jevmem;

import dev.jevmem.agent.HookClient;
import dev.jevmem.cli.Jevmem;
import java.util.Arrays;

/** The program's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    // Loading the command line's parser would cost a prompt more than all the rest.
    if (args.length > 0
        && args[0].equals("hook")
        && !Arrays.asList(args).contains("--help")
        && !Arrays.asList(args).contains("-h")) {
      HookClient.main();
    }
    System.exit(Jevmem.run(args));
  }
}
