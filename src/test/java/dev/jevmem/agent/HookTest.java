package dev.jevmem.agent;

import static dev.jevmem.support.Launched.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.support.Launched;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import dev.jevmem.support.Transcript;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookTest extends ProjectTest {
  private static final Map<String, String> NO_DAEMON = Map.of("JEVMEM_DAEMON", "0");
  private static final String ASK = "Which database do we use as the primary store?";

  @BeforeEach
  void setUp() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    jevmem("add", "decision", SQLITE).ok();
    jevmem("add", "constraint", RULE).ok();
    // A first run unpacks the libraries, which can take a slow machine past a hook's deadline.
    launch("search", "database").finish().ok();
  }

  @AfterEach
  void stopDaemon() {
    jevmem("daemon", "stop");
  }

  private String hook(Map<String, String> environment, String input) throws Exception {
    try (Launched hook = launch(environment, "hook")) {
      try (OutputStream in = hook.process().getOutputStream()) {
        in.write(input.getBytes(UTF_8));
      }
      Run run = hook.finish().ok();
      assertEquals("", run.err());
      return run.out().isEmpty()
          ? ""
          : run.json().get(0).at("/hookSpecificOutput/additionalContext").asText();
    }
  }

  private String event(String name, String session, String... fields) {
    ObjectNode json =
        Json.object()
            .put("hook_event_name", name)
            .put("session_id", session)
            .put("cwd", root.toString());
    for (int i = 0; i < fields.length; i += 2) {
      json.put(fields[i], fields[i + 1]);
    }
    return Json.write(json);
  }

  private String prompt(String session, String text) throws Exception {
    return hook(Map.of(), event("UserPromptSubmit", session, "prompt", text));
  }

  private long daemonPid() {
    return jevmem("daemon", "status", "--json").json().get(0).path("pid").asLong();
  }

  @Test
  void theFirstPromptGetsItsRowsAndStartsTheDaemon() throws Exception {
    String block = prompt("a", ASK);
    assertTrue(
        block.startsWith("<jevmem-memory>")
            && block.contains(SQLITE + " (id:")
            && !block.contains(RULE),
        block);
    eventually(() -> daemonPid() > 0);
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(
            Files.getPosixFilePermissions(root.resolve(".jevmem/daemon.sock"))));
    assertEquals("", prompt("a", ASK), "already shown");
    assertEquals("", prompt("b", "Write me a haiku about autumn"));
    assertEquals(block, prompt("b", ASK));
    String restored = hook(Map.of(), event("SessionStart", "a", "source", "compact"));
    assertTrue(restored.contains(RULE) && !restored.contains(SQLITE), restored);
    assertEquals(block, prompt("a", ASK));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theStopHookAndTheObserverCountATurnOnce(boolean daemon) throws Exception {
    if (daemon) {
      launch("daemon", "start").finish().ok();
    }
    Thread.sleep(5);
    Transcript log = new Transcript(root);
    log.user(POSTGRES).put("timestamp", Times.format(Times.now()));
    Path path = log.writeTo(temp.resolve("elsewhere/one.jsonl"));
    assertEquals(
        "",
        hook(
            daemon ? Map.of() : NO_DAEMON,
            event(
                "Stop",
                "a",
                "transcript_path",
                path.toString(),
                "last_assistant_message",
                "Switched.")));
    eventually(() -> live().toString().contains("Postgres"));
    log.assistant("Switched.", "end_turn");
    assertEquals(List.of(), taken("--log", log.writeTo(path)));
    String block = hook(NO_DAEMON, event("UserPromptSubmit", "b", "prompt", ASK));
    assertTrue(block.contains("Postgres") && !block.contains(SQLITE), block);
  }

  @Test
  void failureIsSilentAndDoctorShowsIt() throws Exception {
    assertEquals("", hook(NO_DAEMON, "not json"));
    assertTrue(jevmem("doctor").out().contains("input is not valid JSON"));
    Files.writeString(root.resolve("jevmem.config.json"), "{");
    assertEquals("", prompt("a", ASK));
    Files.delete(root.resolve("jevmem.config.json"));
    assertEquals("", prompt("a", ASK), "a project that was never set up");
  }

  @Test
  void aFrozenDaemonOrAHeldLockDoesNotHoldThePrompt() throws Exception {
    FileMutex lock = FileMutex.acquire(root.resolve(".jevmem/capture.lock"));
    try (lock) {
      assertTrue(hook(NO_DAEMON, event("UserPromptSubmit", "a", "prompt", ASK)).contains(SQLITE));
      assertEquals("", hook(NO_DAEMON, event("Stop", "a", "user_message", STYLE)));
    }
    try (Launched daemon = launch("daemon", "run")) {
      eventually(() -> daemonPid() > 0);
      new ProcessBuilder("sh", "-c", "kill -STOP " + daemon.process().pid()).start().waitFor();
      assertEquals("", prompt("b", ASK));
    }
    assertEquals(
        2,
        Files.readAllLines(root.resolve(".jevmem/errors.log")).stream()
            .filter(line -> line.contains("gave up"))
            .count());
  }

  @Test
  void ofFiveDaemonsOneStaysAndAKilledOneIsReplaced() throws Exception {
    root =
        Files.createDirectories(
            root.resolve(
                "a folder so deep that a socket's address cannot hold its path ".repeat(2)));
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    List<Launched> five = new ArrayList<>();
    try {
      for (int i = 0; i < 5; i++) {
        five.add(launch("daemon", "run"));
      }
      eventually(
          () ->
              five.stream().filter(each -> each.process().isAlive()).count() == 1
                  && daemonPid() > 0);
    } finally {
      five.forEach(Launched::close);
    }
    assertEquals("not running\n", jevmem("daemon").ok().out());
    launch("daemon", "start").finish().ok();
    assertEquals("daemon stopped\n", jevmem("daemon", "stop").ok().out());
  }

  @Test
  void theDaemonLeavesWhenIdleOrWhenItsProjectGoes() throws Exception {
    try (Launched daemon = launch("daemon", "run")) {
      eventually(() -> daemonPid() > 0);
      Files.move(root, temp.resolve("moved"));
      daemon.finish().ok();
    }
    assertFalse(Files.exists(root));
    root = temp.resolve("moved");
    Files.writeString(root.resolve("jevmem.config.json"), "{\"daemon\": {\"idleMinutes\": 0.01}}");
    try (Launched daemon = launch("daemon", "run")) {
      daemon.finish().ok();
    }
  }
}
