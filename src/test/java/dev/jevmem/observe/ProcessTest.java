package dev.jevmem.observe;

import static dev.jevmem.support.Launched.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jevmem.base.Times;
import dev.jevmem.capture.Result;
import dev.jevmem.project.Project;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import dev.jevmem.tail.ChangeHints;
import dev.jevmem.transcript.codex.CodexFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The observer as a real process, beside other processes and signals. */
class ProcessTest extends ProjectTest {

  @Test
  void aLiveRunPrintsEachRowAndStopsCleanly() throws Exception {
    Files.delete(codex.resolve("sessions"));
    try (Launched observer = launch("observe").untilWatching()) {
      Log log = new Log(Times.now()).meta("a", root).turn(SQLITE);
      log.appendTo(log("a"));
      eventually(() -> observer.out().contains("SQLite"));
      log.turn("thanks").turn(POSTGRES).appendTo(log("a"));
      eventually(() -> observer.out().contains("superseded"));
      observer.process().destroy();
      assertEquals(
          List.of("saved", "saved", "superseded"),
          observer.finish().ok().out().lines().map(line -> line.split(" ")[0]).toList());
    }
    assertEquals(List.of(), taken());
  }

  @Test
  void changesThatAreEasyToMissAreNoticed() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{\"observe\": {\"quietSeconds\": 1}}");
    Path old =
        new Log(Times.now().minus(Duration.ofDays(90)))
            .meta("a", root)
            .turn("long ago")
            .appendTo(log("a"));
    FileTime then = FileTime.from(Times.now().minus(Duration.ofDays(90)));
    Files.setLastModifiedTime(old, then);
    try (Launched observer = launch("observe", "--json").untilWatching()) {
      Files.setLastModifiedTime(new Log().turn("same time").appendTo(old), then);
      thread("b").turn("new year").appendTo(codex.resolve("sessions/2031/01/01/rollout-b.jsonl"));
      thread("c").start(1).user("no end").appendTo(log("c"));
      eventually(() -> observer.out().lines().count() == 3);
      assertEquals(
          Set.of("same time", "new year", "no end"),
          Set.copyOf(new Run(0, observer.out(), "").field("user")));
    }
  }

  @Test
  void runsAtOnceTakeEachTurnOnce() throws Exception {
    Log log = thread("a");
    IntStream.range(0, 200).forEach(i -> log.turn("thanks " + i));
    log.turn(SQLITE).turn(RULE).turn(POSTGRES).appendTo(log("a"));
    try (Launched first = launch("observe", "--once", "--json");
        Launched second = launch("observe", "--once", "--replay", "--json");
        Launched third = launch("add", "todo", "Order new ovens")) {
      assertEquals(203, first.finish().ok().json().size() + second.finish().ok().json().size());
      third.finish().ok();
    }
    assertLive("phone", "Postgres", "ovens");
  }

  @Test
  void killedRunsEndInTheSameFileAsACalmOne() throws Exception {
    Log log = thread("a");
    for (int i = 0; i < 25; i++) {
      log.turn(SQLITE)
          .turn("Uploads must never be larger than " + (i + 1) + " MB.")
          .turn(POSTGRES)
          .turn("thanks");
    }
    log.appendTo(log("a"));
    Random random = new Random(3);
    for (int kill = 0; kill < 4; kill++) {
      try (Launched run = launch("observe", "--once", "--json")) {
        eventually(() -> !run.out().isEmpty() || !run.process().isAlive());
        Thread.sleep(random.nextInt(600));
      }
    }
    taken();
    root = Files.createDirectory(temp.resolve("calm"));
    taken("--alias", file.getParent());
    assertEquals(Files.readString(root.resolve("JEVMEM.md")), Files.readString(file));
  }

  @Test
  void manyLogsAreFollowedWithNoWatcherAndNotReadAgain() throws Exception {
    assumeTrue(Files.exists(Path.of("/proc/self/io")), "needs Linux");
    byte[] foreign = new Log().meta("x", "/elsewhere").turn(1, "hi", "word ".repeat(800)).take();
    for (int i = 0; i < 25_000; i++) {
      Log.append(log("t" + i), foreign);
    }
    taken();
    // Counted as things happen: once it has the turn, the observer reads a model to embed it.
    Map<String, Long> readBy = new ConcurrentHashMap<>();
    ChangeHints silent = new ChangeHints(List.of());
    Observer observer =
        new Observer(
            Project.at(root),
            Scope.following(List.of(new CodexFormat(codex))),
            false,
            recording(event -> readBy.put(event, assertDoesNotThrow(ProcessTest::bytesRead))),
            silent);
    CompletableFuture<Void> running =
        CompletableFuture.runAsync(() -> assertDoesNotThrow(observer::follow));
    try {
      eventually(() -> readBy.containsKey("caught up"));
      new Log()
          .record("turn_context", Map.of("cwd", root.toString()))
          .turn("moved here")
          .appendTo(log("t12345"));
      eventually(() -> readBy.containsKey("moved here"));
      assertTrue(
          readBy.get("moved here") - readBy.get("caught up") < 25_000L * foreign.length / 20,
          "unchanged logs were read again");
    } finally {
      observer.stop();
      running.join();
    }
  }

  private static long bytesRead() throws IOException {
    return Long.parseLong(
        Files.readAllLines(Path.of("/proc/self/io")).get(0).replaceAll("\\D", ""));
  }

  private static Progress recording(Consumer<String> seen) {
    return new Progress() {
      @Override
      public void took(Result result) {
        seen.accept(result.turn().user());
      }

      @Override
      public void warn(String message) {
        seen.accept(message);
      }

      @Override
      public void caughtUp() {
        seen.accept("caught up");
      }
    };
  }

  @Test
  void theLauncherWorksThroughALinkInAPlainLocale() throws Exception {
    Path link =
        Files.createSymbolicLink(temp.resolve("link"), Path.of("bin/jevmem").toAbsolutePath());
    ProcessBuilder builder =
        new ProcessBuilder(link.toString(), "add", "decision", "Prices are in € for 東京")
            .directory(root.toFile());
    builder.environment().put("LC_ALL", "C");
    assertTrue(
        new String(builder.start().getInputStream().readAllBytes(), UTF_8).contains("€ for 東京"));
    assertLive("€ for 東京");
  }
}
