package dev.jevmem.faults;

import static dev.jevmem.support.Launched.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.Run;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Everyone writes JEVMEM.md at once, and editors and git take no lock. */
class WritersTest extends FaultTest {
  private static final int EDITS = Integer.getInteger("jevmem.tries", 200) / 10;
  private static final String FIRST = "- [todo] Order ovens\n";
  private static final List<String> OBSERVED =
      List.of(
          SQLITE,
          "Uploads must never be larger than 20 MB.",
          "We decided to host the shop on Hetzner.");
  private static final List<String> HOOKED =
      List.of(RULE, "We will use Redis for the session cache.");
  private static final List<String> OFFERED =
      List.of(STYLE, "We decided to take payments with Stripe.");

  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
    jevmem("daemon", "stop");
  }

  private MemoryFile memory() {
    return new MemoryFile(Project.at(root), Config.defaults());
  }

  private Future<?> addSoon(String text) {
    return threads.submit(() -> jevmem("add", "todo", text).ok());
  }

  @Test
  void aSaveBetweenReadingAndWritingIsKept() throws IOException {
    Files.writeString(file, FIRST);
    Deque<Callable<Path>> saves =
        new ArrayDeque<>(
            List.of(
                () -> Files.writeString(file, "- [todo] In place\n", StandardOpenOption.APPEND),
                () -> saveByRename(Files.readString(file) + "- [todo] By rename\n")));
    memory()
        .update(
            document -> {
              if (!saves.isEmpty()) {
                org.junit.jupiter.api.Assertions.assertDoesNotThrow(saves.remove()::call);
              }
              document.add(Row.of("abcdef", "todo", "Ours", Times.now(), 1));
            });
    assertLive("ovens", "In place", "By rename", "Ours");
  }

  @Test
  void aFileThatAnEditorHasJustEmptiedIsNotTakenForEmpty() throws Exception {
    addSoon("Order ovens").get();
    String saved = Files.readString(file) + "- [todo] Edited\n";
    Future<?> adding;
    try (OutputStream editor = Files.newOutputStream(file)) {
      adding = addSoon("Ours");
      Thread.sleep(150);
      editor.write(saved.getBytes(UTF_8));
    }
    adding.get();
    assertLive("ovens", "Edited", "Ours");
  }

  @Test
  void aCheckoutInProgressIsWaitedFor() throws Exception {
    gitInit(root);
    addSoon("Old branch").get();
    // What git does, slowly.
    Path lock = Files.createFile(root.resolve(".git/index.lock"));
    Files.delete(file);
    Future<?> adding = addSoon("Ours");
    Thread.sleep(300);
    Files.writeString(file, FIRST, StandardOpenOption.CREATE_NEW);
    Files.delete(lock);
    adding.get();
    assertLive("ovens", "Ours");
  }

  @Test
  void noRowIsLostOrDoubled() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    Files.writeString(file, "# On main\n\n\n\n" + FIRST);
    gitInit(root);
    run(List.of(), "daemon", "start").ok();
    List<String> added = Collections.synchronizedList(new ArrayList<>());
    try (Launched follower = launch("observe").untilWatching()) {
      List<Future<?>> slow =
          List.of(
              threads.submit(this::converse),
              threads.submit(this::hook),
              threads.submit(this::offer));
      for (int i = 0; i < EDITS || !slow.stream().allMatch(Future::isDone); i++) {
        String text = "Chore " + i;
        Future<?> adding = addSoon(text + " by command");
        Thread.sleep(random.nextInt(15));
        edit("- [todo] " + text + " by editor\n", random.nextBoolean());
        git(root, "checkout", "-q", "-B", "branch" + i % 2);
        adding.get();
        added.addAll(List.of(text + " by command", text + " by editor"));
      }
      for (Future<?> writer : slow) {
        writer.get();
      }
      eventually(() -> live().size() >= added.size() + 8);
      assertFalse(follower.err().contains("warning"), follower.err());
    }
    taken();
    String all = Files.readString(file);
    added.addAll(
        List.of("ovens", "SQLite", "Uploads", "Hetzner", "phone", "Redis", "imperative", "Stripe"));
    added.forEach(text -> assertEquals(2, all.split(text, -1).length, text + " in\n" + all));
  }

  /** Each checkout rewrites the file, or refuses because a row is not committed yet. */
  @Test
  void noRowIsLostToCheckoutsThatRewriteTheFile() throws Exception {
    Files.writeString(file, FIRST);
    gitInit(root);
    git(root, "add", "JEVMEM.md");
    Future<?> adding =
        threads.submit(
            () -> {
              for (int i = 0; i < EDITS * 2; i++) {
                jevmem("add", "todo", "Chore " + i + ".").ok();
                Thread.sleep(random.nextInt(60));
              }
              return true;
            });
    String script =
        """
        git commit -qam rows
        blob=$({ git show HEAD:JEVMEM.md; echo "<!-- $$ -->"; } | git hash-object -w --stdin)
        tree=$(printf '100644 blob %s\\tJEVMEM.md\\n' "$blob" | git mktree)
        git checkout -q "$(git commit-tree -p HEAD -m note "$tree")"
        """;
    git(root, "config", "user.name", "Test");
    git(root, "config", "user.email", "test@example.com");
    int checkouts = 0;
    while (!adding.isDone() || checkouts == 0) {
      Process shell =
          new ProcessBuilder("sh", "-c", script)
              .directory(root.toFile())
              .redirectErrorStream(true)
              .start();
      String said = new String(shell.getInputStream().readAllBytes(), UTF_8);
      assertFalse(said.contains("unable to create"), said);
      checkouts += shell.waitFor() == 0 ? 1 : 0;
    }
    adding.get();
    assertEquals(
        Stream.concat(
                Stream.of("Order ovens"),
                IntStream.range(0, EDITS * 2).mapToObj(i -> "Chore " + i + "."))
            .toList(),
        live());
  }

  private boolean converse() throws Exception {
    Log log = thread("a");
    for (String message : OBSERVED) {
      log.turn(message).turn("thanks").appendTo(log("a"));
      Thread.sleep(300);
    }
    return true;
  }

  /** The observer and the daemon find these turns in the log too. */
  private boolean hook() throws Exception {
    Transcript transcript = new Transcript(root);
    for (int i = 0; i < HOOKED.size(); i++) {
      Path path =
          transcript.turn(HOOKED.get(i)).writeTo(home.resolve(".claude/projects/shop/one.jsonl"));
      feed(
              List.of("env", "JEVMEM_DAEMON=" + i % 2),
              Json.write(Map.of("hook_event_name", "Stop", "transcript_path", path.toString())),
              "hook")
          .ok();
    }
    return true;
  }

  private Run offer() throws Exception {
    String calls =
        OFFERED.stream()
            .map(
                text ->
                    mcpRequest(
                        1,
                        "tools/call",
                        Map.of(
                            "name",
                            "add_memory",
                            "arguments",
                            Map.of("text", text, "kind", "decision"))))
            .collect(Collectors.joining());
    return feed(List.of(), mcpGreeting() + calls, "mcp").ok();
  }

  /**
   * An editor reloads a file that has changed before it saves. Nothing can protect a row in the
   * instant between that look and the save, so the lock stands in for an instant of no length.
   */
  private void edit(String line, boolean inPlace) throws IOException {
    FileMutex instant = FileMutex.acquire(root.resolve(".jevmem/memory.lock"));
    byte[] edited;
    OutputStream out;
    try (instant) {
      edited = (Files.readString(file) + line).getBytes(UTF_8);
      if (!inPlace) {
        saveByRename(new String(edited, UTF_8));
        return;
      }
      out = Files.newOutputStream(file);
    }
    try (out) {
      java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
      out.write(edited);
    }
  }

  private Path saveByRename(String text) throws IOException {
    return Files.move(
        Files.writeString(root.resolve("JEVMEM.md.swp"), text),
        file,
        StandardCopyOption.ATOMIC_MOVE);
  }
}
