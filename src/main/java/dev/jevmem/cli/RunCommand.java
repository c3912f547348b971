package dev.jevmem.cli;

import dev.jevmem.context.SievedRun;
import dev.jevmem.project.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;

/** {@link dev.jevmem.Main} runs the plain {@code run -- COMMAND} itself, sooner. */
@Command(name = "run", description = "Run a command, and set the noise in its output aside.")
final class RunCommand extends ProjectCommand {
  @Parameters(
      paramLabel = "COMMAND",
      description = "A program and its arguments.",
      parameterConsumer = AllTheRest.class)
  List<String> command = List.of();

  private int code;

  /** From the program's name on, nothing is an option of ours, with or without {@code --}. */
  static final class AllTheRest implements IParameterConsumer {
    @Override
    public void consumeParameters(Stack<String> rest, ArgSpec argument, CommandSpec spec) {
      List<String> words = new ArrayList<>();
      while (!rest.isEmpty()) {
        words.add(rest.pop());
      }
      argument.setValue(words);
    }
  }

  @Override
  void run() throws InterruptedException {
    if (command.isEmpty()) {
      throw usage("give a command after --");
    }
    Project project = project();
    code = new SievedRun(() -> project, command).run();
  }

  @Override
  public Integer call() throws InterruptedException {
    run();
    return code;
  }
}
