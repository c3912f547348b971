package dev.jevmem.cli;

import java.util.List;
import java.util.Locale;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "completion", description = "Print a tab-completion script for bash and zsh.")
final class CompletionCommand implements Runnable {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "SHELL",
      description = "bash or zsh. One script serves both.")
  String shell = "bash";

  @Override
  public void run() {
    if (!List.of("bash", "zsh").contains(shell.toLowerCase(Locale.ROOT))) {
      throw new ParameterException(
          spec.commandLine(), "there is no completion for '" + shell + "'; use bash or zsh");
    }
    CommandLine everything = new CommandLine(spec.root().userObject());
    Jevmem.COMMANDS.forEach(everything::addSubcommand);
    spec.commandLine().getOut().print(AutoComplete.bash("jevmem", everything));
  }
}
