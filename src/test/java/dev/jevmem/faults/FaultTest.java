package dev.jevmem.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.support.Launched;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A test that starts real processes and gives them trouble. */
abstract class FaultTest extends ProjectTest {
  /** {@code -Djevmem.seed=N} gives other trouble. */
  protected static final long SEED = Long.getLong("jevmem.seed", 1);

  protected final Random random = new Random(SEED);

  /** Starts jevmem through a command such as {@code env} or {@code nsenter}. */
  protected Launched start(List<String> through, String... args) throws IOException {
    List<String> command = new ArrayList<>(through);
    command.add(Path.of("bin/jevmem").toAbsolutePath().toString());
    command.addAll(List.of(args));
    command.addAll(List.of("--root", root.toString()));
    Path out = Files.createTempFile(temp, "out", "");
    Path err = Files.createTempFile(temp, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().keySet().removeAll(List.of("CODEX_HOME", "CLAUDE_CONFIG_DIR"));
    builder.environment().put("HOME", home.toString());
    builder.environment().put("CLAUDE_PROJECT_DIR", root.toString());
    return new Launched(builder.start(), out, err);
  }

  protected Run run(List<String> through, String... args) throws Exception {
    return feed(through, "", args);
  }

  protected Run feed(List<String> through, String input, String... args) throws Exception {
    try (Launched launched = start(through, args)) {
      try (OutputStream in = launched.process().getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      } catch (IOException stoppedReading) {
        // What it printed says why.
      }
      return launched.finish();
    }
  }

  protected static void assertRefused(Run run, String cause) {
    assertEquals(1, run.code(), run.err());
    // A slow run also prints its progress.
    assertEquals(
        1, run.err().lines().filter(line -> !line.matches("\\d+/\\d+ \\w+")).count(), run.err());
    assertTrue(run.err().contains(cause) && !run.err().contains("unexpected"), run.err());
  }

  protected static String mcpRequest(int id, String method, Map<String, ?> params) {
    return Json.write(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params))
        + "\n";
  }

  protected static String mcpGreeting() {
    return mcpRequest(
        0,
        "initialize",
        Map.of(
            "protocolVersion",
            "2025-11-25",
            "capabilities",
            Map.of(),
            "clientInfo",
            Map.of("name", "test", "version", "1")));
  }
}
