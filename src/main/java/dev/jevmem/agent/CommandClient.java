package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.project.Project;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hands a search or a list to the project's daemon, which has everything loaded. Like the hook's
 * client it uses no library. The words go joined by NUL; back come the exit code, stdout, a NUL and
 * stderr.
 */
public final class CommandClient extends Thread {
  private static final long PATIENCE_MILLIS = 5000;

  private final Project project;
  private final byte[] request;
  private volatile byte @Nullable [] answer;

  /** Runs a command line in the daemon, and gives its exit code. */
  public interface Commands {
    int run(Searches warm, PrintWriter out, PrintWriter err, String... words);
  }

  private CommandClient(Project project, byte[] request) {
    this.project = project;
    this.request = request;
  }

  /** The exit code, or -1 if this process must run the command itself. */
  public static int ask(String... args) {
    List<String> words = new ArrayList<>(List.of(args));
    if (words.isEmpty()
        || !List.of("search", "hunt", "history", "list", "catalog").contains(words.get(0))
        || words.contains("--reindex")
        || "0".equals(System.getenv("JEVMEM_DAEMON"))) {
      return -1;
    }
    String root = null;
    for (int i = 1; i < args.length && !args[i].equals("--"); i++) {
      if (args[i].startsWith("--purge")) {
        return -1;
      } else if (args[i].startsWith("--root=")) {
        root = args[i].substring("--root=".length());
      } else if (args[i - 1].equals("--root")) {
        root = args[i];
      }
    }
    if (args[0].equals("history") && Boolean.getBoolean("jevmem.colour")) {
      words.add(1, "--colour");
    }
    try {
      Project project = root == null ? Project.around(Path.of("")) : Project.at(Path.of(root));
      return new CommandClient(project, String.join("\0", words).getBytes(UTF_8)).relay();
    } catch (InterruptedException | RuntimeException theCommandWillSayWhy) {
      return -1;
    }
  }

  private int relay() throws InterruptedException {
    setDaemon(true);
    start();
    join(PATIENCE_MILLIS);
    byte[] bytes = answer;
    if (bytes == null) {
      return -1;
    }
    int split = bytes.length - 1;
    while (bytes[split] != 0) {
      split--;
    }
    System.out.write(bytes, 1, split - 1);
    System.out.flush();
    System.err.write(bytes, split + 1, bytes.length - split - 1);
    System.err.flush();
    return bytes[0];
  }

  @Override
  public void run() {
    answer = DaemonSocket.ask(project, DaemonSocket.COMMAND, request);
  }

  /** The daemon's side. */
  static String answer(Commands commands, Searches warm, byte[] request) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        commands.run(
            warm,
            new PrintWriter(out),
            new PrintWriter(err),
            new String(request, UTF_8).split("\0", -1));
    return (char) code + out.toString() + '\0' + err.toString().replace('\0', ' ');
  }
}
