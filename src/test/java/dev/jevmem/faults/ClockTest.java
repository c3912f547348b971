package dev.jevmem.faults;

import static dev.jevmem.support.Launched.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A clock that jumps, by libfaketime. */
class ClockTest extends FaultTest {
  private Path offsetFile;
  private List<String> faked;
  private Duration offset = Duration.ZERO;

  @BeforeEach
  void fakeTheClock() throws IOException {
    Optional<Path> library;
    try (Stream<Path> folders = Files.list(Path.of("/usr/lib"))) {
      library =
          folders
              .map(folder -> folder.resolve("faketime/libfaketimeMT.so.1"))
              .filter(Files::exists)
              .findFirst();
    }
    assumeTrue(library.isPresent(), "needs libfaketime");
    offsetFile = temp.resolve("offset");
    faked =
        List.of(
            "env",
            "LD_PRELOAD=" + library.orElseThrow(),
            "FAKETIME_TIMESTAMP_FILE=" + offsetFile,
            "FAKETIME_NO_CACHE=1",
            "FAKETIME_DONT_FAKE_MONOTONIC=1",
            "FAKETIME_FORCE_MONOTONIC_FIX=0",
            "NO_FAKE_STAT=1");
    setClock(Duration.ZERO);
  }

  private void setClock(Duration wrongBy) throws IOException {
    offset = wrongBy;
    Path next =
        Files.writeString(
            temp.resolve("next"), String.format(Locale.ROOT, "%+d%n", wrongBy.toSeconds()));
    Files.move(next, offsetFile, StandardCopyOption.ATOMIC_MOVE);
  }

  private void say(String message) throws IOException {
    String thread = UUID.randomUUID().toString();
    new Log(Times.now().plus(offset).minusMillis(30))
        .meta(thread, root)
        .turn(message)
        .appendTo(log(thread));
  }

  @Test
  void aFollowerTakesEachTurnOnceThroughJumpsBothWays() throws Exception {
    setClock(Duration.ofDays(400));
    try (Launched follower = start(faked, "observe").untilWatching()) {
      say(SQLITE);
      eventually(() -> follower.out().contains("SQLite"));
      setClock(Duration.ZERO);
      say(POSTGRES);
      eventually(() -> follower.out().contains("Postgres"));
      setClock(Duration.ofDays(-400));
      say(RULE);
      eventually(() -> follower.out().contains("phone"));
      setClock(Duration.ZERO);
      say(STYLE);
      eventually(() -> follower.out().contains("imperative"));
    }
    assertEquals(List.of(), taken("--replay"));
    assertLive("phone", "Postgres", "imperative");
  }

  @Test
  void aPauseHoldsWhenTheClockGoesBack() throws Exception {
    jevmem("pause").ok();
    say("said before the jump");
    setClock(Duration.ofHours(-2));
    say("said after the jump");
    run(faked, "observe", "--once").ok();
    say("said just before resuming");
    run(faked, "resume").ok();
    say(RULE);
    run(faked, "observe", "--once").ok();
    assertLive("phone");
    assertFalse(stored().contains("said "));
  }

  @Test
  void aPauseThatEndedInAFalseFutureCanBeEnded() throws Exception {
    jevmem("pause").ok();
    setClock(Duration.ofDays(400));
    run(faked, "resume").ok();
    setClock(Duration.ZERO);
    assertTrue(jevmem("doctor").out().contains("off the record since"));
    assertEquals("resumed", jevmem("resume").ok().out().strip());
    Thread.sleep(50);
    say(RULE);
    assertEquals(List.of(RULE), taken());
  }

  @Test
  void aClaudeTurnAfterACompactionAndAJumpIsTaken() throws IOException {
    Transcript transcript = new Transcript(root).turn(SQLITE);
    transcript.add("system").put("subtype", "compact_boundary");
    transcript
        .turn(RULE)
        .user(STYLE)
        .put("timestamp", Times.format(Times.now().minusSeconds(7200)));
    transcript
        .assistant("Done.", "end_turn")
        .put("timestamp", Times.format(Times.now().minusSeconds(7199)));
    transcript.writeTo(home.resolve(".claude/projects/shop/one.jsonl"));
    assertEquals(Set.of(SQLITE, RULE, STYLE), Set.copyOf(taken()));
  }
}
