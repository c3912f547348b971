package dev.jevmem;

import dev.jevmem.agent.HookClient;
import dev.jevmem.cli.Jevmem;
import dev.jevmem.context.SievedRun;
import dev.jevmem.project.Project;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** The program's entry point. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    List<String> words = Arrays.asList(args);
    // Loading the command line's parser would cost a prompt or a command more than all the rest.
    if (words.indexOf("hook") == 0 && !words.contains("--help") && !words.contains("-h")) {
      HookClient.main();
    } else if (args.length > 2 && args[0].equals("run") && args[1].equals("--")) {
      System.exit(
          new SievedRun(() -> Project.around(Path.of("")), words.subList(2, args.length)).run());
    }
    System.exit(Jevmem.run(args));
  }
}
