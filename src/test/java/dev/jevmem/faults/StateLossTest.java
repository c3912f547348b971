package dev.jevmem.faults;

import static dev.jevmem.support.Launched.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.project.Project;
import dev.jevmem.state.State;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A {@code .jevmem/} that is deleted or overwritten, also under running processes. */
class StateLossTest extends FaultTest {
  private static final int TRIES = Integer.getInteger("jevmem.tries", 200) / 10;

  @AfterEach
  void stopDaemon() {
    jevmem("daemon", "stop");
  }

  @Test
  void anObserverAndADaemonOutliveTheFolder() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    Log log = thread("a").turn(SQLITE).turn(RULE);
    log.appendTo(log("a"));
    long pid = run(List.of(), "daemon", "start", "--json").ok().json().get(0).get("pid").asLong();
    ProcessHandle daemon = ProcessHandle.of(pid).orElseThrow();
    try (Launched follower = launch("observe").untilWatching()) {
      eventually(() -> live().size() == 2);
      FileUtils.deleteDirectory(Files.move(root.resolve(".jevmem"), temp.resolve("gone")).toFile());
      log.turn(POSTGRES).turn(STYLE).appendTo(log("a"));
      eventually(() -> Files.readString(file).contains("imperative"));
      eventually(() -> follower.err().contains(".jevmem/ was deleted"));
      // A process that nobody has reaped yet has no command.
      eventually(() -> daemon.info().command().isEmpty());
      assertTrue(follower.process().isAlive());
    } finally {
      daemon.destroyForcibly();
    }
    taken("--replay");
    assertLive("phone", "Postgres", "imperative");
    assertEquals(4, jevmem("list", "--all", "--json").json().size());
  }

  @Test
  void aFileInTheFoldersPlaceIsNamedAndKept() throws IOException {
    Files.writeString(root.resolve(".jevmem"), "mine");
    assertRefused(jevmem("add", "todo", "Order ovens"), "move it away");
    assertEquals("mine", Files.readString(root.resolve(".jevmem")));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"anywhere", "CREATE T", "\"user\":", "\"header\":", "\"saved\":[{", "wal"})
  void randomBytesDoubleNoRowAndStopNothing(String place) throws Exception {
    Path shop = root;
    Log log = thread("a").turn(SQLITE).turn(RULE).turn("thanks");
    log.appendTo(log("a"));
    Path database = root.resolve(".jevmem/state.db");
    Map<String, byte[]> sound = new HashMap<>();
    // An open connection keeps the last commits in the WAL, as a killed process leaves them.
    try (State held = State.open(Project.at(root))) {
      taken("--alias", shop);
      if (!place.equals("wal")) {
        held.database().exists("PRAGMA wal_checkpoint(TRUNCATE)");
      }
      sound.put("", Files.readAllBytes(database));
      sound.put("-wal", Files.readAllBytes(Path.of(database + "-wal")));
    }
    log.turn(POSTGRES).appendTo(log("a"));
    for (int i = 0; i < TRIES / 2; i++) {
      root = Files.createDirectory(temp.resolve("try " + i));
      Files.copy(file, root.resolve("JEVMEM.md"));
      Path folder = Project.at(root).createStateFolder();
      for (Map.Entry<String, byte[]> part : sound.entrySet()) {
        boolean hit = part.getKey().isEmpty() != place.equals("wal");
        Files.write(
            folder.resolve("state.db" + part.getKey()),
            hit ? damaged(part.getValue(), place) : part.getValue());
      }
      String said = observe("--alias", shop).ok().err();
      said += observe("--alias", shop, "--replay").ok().err();
      said += jevmem("history", "--json", "phone numbers").ok().err();
      said += jevmem("log").ok().err();
      assertLive("phone", "Postgres");
      assertEquals(3, jevmem("list", "--all", "--json").json().size());
      try (Stream<Path> files = Files.list(folder)) {
        long kept = files.filter(path -> path.toString().matches(".*damaged-\\d+.db")).count();
        assertEquals(kept, said.lines().filter(line -> line.contains("is kept as")).count(), said);
      }
    }
  }

  private byte[] damaged(byte[] sound, String place) {
    int[] marks =
        Pattern.compile(Pattern.quote(place))
            .matcher(new String(sound, ISO_8859_1))
            .results()
            .mapToInt(java.util.regex.MatchResult::start)
            .toArray();
    boolean aimed = !place.matches("anywhere|wal");
    byte[] bytes = sound.clone();
    for (int spots = aimed ? 1 : 1 + random.nextInt(20); spots > 0; spots--) {
      int at =
          aimed
              ? marks[random.nextInt(marks.length)] + random.nextInt(120)
              : random.nextInt(bytes.length);
      byte[] noise = new byte[Math.min(bytes.length - at, 1 << random.nextInt(aimed ? 3 : 12))];
      random.nextBytes(noise);
      System.arraycopy(noise, 0, bytes, at, noise.length);
    }
    return bytes;
  }
}
