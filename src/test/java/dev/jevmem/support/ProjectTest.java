package dev.jevmem.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A test with an empty project and an empty home. */
public abstract class ProjectTest {
  protected static final String SQLITE = "We decided to use SQLite as the primary database.";
  protected static final String POSTGRES =
      "Switch the primary database to Postgres, SQLite locks under load.";
  protected static final String RULE = "Customer phone numbers must never appear in the logs.";
  protected static final String STYLE =
      "From now on, write commit messages in the imperative mood.";

  protected Path temp;
  protected Path root;
  protected Path home;
  protected Path codex;
  protected Path file;

  @BeforeEach
  void createFolders(@TempDir Path folder) throws IOException {
    temp = folder.toRealPath();
    root = Files.createDirectory(temp.resolve("my shop"));
    home = Files.createDirectory(temp.resolve("home"));
    codex = Files.createDirectories(home.resolve(".codex/sessions")).getParent();
    file = root.resolve("JEVMEM.md");
  }

  protected Path log(String thread) {
    return codex.resolve("sessions/2026/09/01/rollout-2026-09-01T10-00-00-" + thread + ".jsonl");
  }

  /** A new log of this project. */
  protected Log thread(String id) {
    return new Log().meta(id, root);
  }

  protected Run jevmem(Object... args) {
    return Run.of(Stream.concat(Stream.of("--root", root), Stream.of(args)).toArray());
  }

  protected Run observe(Object... flags) {
    return jevmem(
        Stream.concat(
                Stream.of(
                    "observe",
                    "--once",
                    "--json",
                    "--codex-home",
                    codex,
                    "--claude-home",
                    home.resolve(".claude")),
                Stream.of(flags))
            .toArray());
  }

  /** The human messages that one more run takes. */
  protected List<String> taken(Object... flags) {
    return observe(flags).ok().field("user");
  }

  protected List<String> live() {
    return jevmem("list", "--json").ok().field("text");
  }

  /** Asserts that there is one live row for each word, in this order. */
  protected void assertLive(String... words) {
    List<String> rows = live();
    assertEquals(words.length, rows.size(), rows.toString());
    for (int i = 0; i < words.length; i++) {
      assertTrue(rows.get(i).contains(words[i]), rows.toString());
    }
  }

  protected Launched launch(Map<String, String> environment, String... args) throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Path.of("bin/jevmem").toAbsolutePath().toString()));
    command.addAll(List.of(args));
    Path out = Files.createTempFile(temp, "out", "");
    Path err = Files.createTempFile(temp, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(root.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("HOME", home.toString());
    builder.environment().putAll(environment);
    builder
        .environment()
        .keySet()
        .removeAll(
            Stream.of("CODEX_HOME", "CLAUDE_CONFIG_DIR", "CLAUDE_PROJECT_DIR")
                .filter(name -> !environment.containsKey(name))
                .toList());
    return new Launched(builder.start(), out, err);
  }

  protected Launched launch(String... args) throws IOException {
    return launch(Map.of(), args);
  }

  protected static String git(Path folder, String... args) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.com",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(args));
    Process git =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(git.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, git.waitFor(), output);
    return output.strip();
  }

  protected static void gitInit(Path folder) throws Exception {
    git(folder, "init", "-q", "-b", "main");
    git(folder, "commit", "-q", "--allow-empty", "-m", "Start " + folder);
  }

  /** Every byte that jevmem has stored for the project. */
  protected String stored() throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(path, ISO_8859_1));
      }
    }
    return all.toString();
  }
}
