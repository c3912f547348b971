package dev.jevmem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.agent.CommandClient;
import dev.jevmem.agent.Searches;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Installation;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.scrub.Scrubber;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
    name = "jevmem",
    description = "Automatic project memory for coding agents.",
    versionProvider = Jevmem.Version.class)
public final class Jevmem {
  static final List<Class<?>> COMMANDS =
      List.of(
          InitCommand.class,
          ObserveCommand.class,
          SearchCommand.class,
          HistoryCommand.class,
          ListCommand.class,
          ViewCommand.class,
          AddCommand.class,
          ForgetCommand.class,
          WhyCommand.class,
          PauseCommand.class,
          ResumeCommand.class,
          FeedbackCommand.Right.class,
          FeedbackCommand.Wrong.class,
          FeedbackCommand.Missed.class,
          FitCommand.class,
          StatsCommand.class,
          LogCommand.class,
          AuditCommand.class,
          AdmitCommand.class,
          RunCommand.class,
          DrawerCommand.class,
          RemoteCommand.class,
          DoctorCommand.class,
          CompletionCommand.class,
          EvalCommand.class,
          HookCommand.class,
          McpCommand.class,
          DaemonCommand.class,
          MergeCommand.class);

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-v", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  /** The daemon's searches, when it runs a command for a client. */
  final @Nullable Searches warm;

  private Jevmem(@Nullable Searches warm) {
    this.warm = warm;
  }

  /** The version in the jar's manifest. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"jevmem " + Installation.version()};
    }
  }

  /** Runs a command and gives its exit code. */
  public static int run(String... args) {
    String[] words = withCommandFirst(args);
    int code = CommandClient.ask(words);
    if (code >= 0) {
      return code;
    }
    // picocli would search every jar for Groovy, and load converters that no option needs.
    System.setProperty("picocli.disable.closures", "true");
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Preload preload = new Preload(words);
    preload.start();
    code = run(utf8(FileDescriptor.out), utf8(FileDescriptor.err), words);
    preload.finish();
    return code;
  }

  public static int run(PrintWriter out, PrintWriter err, String... args) {
    return run(null, out, err, args);
  }

  static int run(@Nullable Searches warm, PrintWriter out, PrintWriter err, String... args) {
    String[] words = withCommandFirst(args);
    CommandLine line = new CommandLine(new Jevmem(warm));
    // Building every command's model would take longer than most commands do.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> words.length > 0 && isNamed(command, words[0]))
            .toList();
    named.forEach(line::addSubcommand);
    if (named.isEmpty()) {
      COMMANDS.forEach(command -> line.addSubcommand(nameOnly(command)));
    }
    line.setOut(out).setErr(err).setExpandAtFiles(false);
    // In a query, a minus is text.
    line.setUnmatchedOptionsArePositionalParams(
        named.contains(HistoryCommand.class) || named.contains(DrawerCommand.class));
    line.setAdjustLineBreaksForWideCJKCharacters(false);
    line.setPosixClusteredShortOptionsAllowed(false);
    line.setParameterExceptionHandler(
        (error, unused) -> {
          err.println(
              "jevmem: "
                  + Scrubber.scrub(RowFormat.oneLine(String.valueOf(error.getMessage())))
                  + "; see `"
                  + error.getCommandLine().getCommandSpec().qualifiedName()
                  + " --help`");
          return CommandLine.ExitCode.USAGE;
        });
    line.setExecutionExceptionHandler(
        (error, command, parsed) -> {
          err.println("jevmem: " + Scrubber.scrub(Failure.describe(error)));
          return CommandLine.ExitCode.SOFTWARE;
        });
    int code = line.execute(words);
    out.flush();
    return code;
  }

  /**
   * Lets {@code --root DIR} and {@code --json} stand first, and {@code help} and {@code version} do
   * without dashes.
   */
  private static String[] withCommandFirst(String[] args) {
    int at = 0;
    while (at < args.length && (args[at].equals("--json") || args[at].startsWith("--root"))) {
      at += args[at].equals("--root") ? 2 : 1;
    }
    List<String> words = new ArrayList<>(List.of(args));
    if (at < args.length && List.of("help", "version").contains(args[at])) {
      words.add("--" + words.remove(at));
    } else if (at < args.length) {
      words.add(0, words.remove(at));
    }
    return words.toArray(String[]::new);
  }

  /** Enough of a command for the list in the help. */
  private static CommandSpec nameOnly(Class<?> type) {
    Command command = type.getAnnotation(Command.class);
    CommandSpec spec = CommandSpec.create().name(command.name()).aliases(command.aliases());
    spec.usageMessage().description(command.description());
    return spec;
  }

  private static boolean isNamed(Class<?> type, String word) {
    Command command = type.getAnnotation(Command.class);
    return command.name().equals(word) || List.of(command.aliases()).contains(word);
  }

  private static PrintWriter utf8(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), true, UTF_8);
  }
}
