package dev.jevmem.setup;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Installation;
import dev.jevmem.base.Json;
import dev.jevmem.base.UserFolders;
import java.io.File;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How an agent calls jevmem. Files that a team commits cannot hold this machine's paths, and
 * desktop apps have a bare PATH, so they go through a small script in {@code ~/.jevmem/bin}.
 *
 * @param custom the person's own command, from {@code --command}
 */
record Invocation(@Nullable String custom) {
  private static final String PORTABLE = "PATH=\"$HOME/.jevmem/bin:$PATH\" ";

  static Path script() {
    return UserFolders.home().resolve(".jevmem/bin/jevmem").toAbsolutePath();
  }

  static String scriptText() {
    String java = quote(System.getProperty("java.home"));
    return "#!/bin/sh\n# Written by `jevmem init`, for agents that have jevmem or Java on no PATH.\n[ -d "
        + java
        + " ] && export JAVA_HOME="
        + java
        + "\nexec "
        + quote(Installation.launcher().toString())
        + " \"$@\"\n";
  }

  /** For files that stay on this machine. */
  String local() {
    return custom == null ? quote(script().toString()) : program(custom);
  }

  String localHook() {
    return marked(local() + " hook");
  }

  /** A teammate who has no jevmem sees nothing of it. */
  String portableHook() {
    return custom == null ? PORTABLE + "jevmem hook 2>/dev/null || true" : localHook();
  }

  /**
   * The {@code command} and {@code args} of an MCP server. The arguments never pass through the
   * shell.
   */
  ObjectNode server(boolean portable, String... arguments) {
    ObjectNode server = Json.object().put("command", portable ? "sh" : "/bin/sh");
    ArrayNode args =
        server
            .putArray("args")
            .add("-c")
            .add(
                (custom == null && portable ? PORTABLE + "exec jevmem" : "exec " + local())
                    + " \"$@\"")
            .add("jevmem")
            .add("mcp");
    Stream.of(arguments).forEach(args::add);
    return server;
  }

  private static String program(String command) {
    String program = command.strip().replaceFirst("\\s+hook$", "");
    return program.startsWith("/") && new File(program).isFile() ? quote(program) : program;
  }

  /** A later run must be able to tell that the hook is ours. */
  private static String marked(String command) {
    return JsonEdits.isOurHook(Json.object().put("command", command))
        ? command
        : command + " # jevmem";
  }

  static String quote(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
