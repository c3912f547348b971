package dev.jevmem.context;

import static dev.jevmem.support.Outputs.passing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Outputs;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The hooks' decisions, on inputs in the shapes that {@code ContextIT} gets from Claude Code. */
class ContextHooksTest extends ProjectTest {
  private static final String FILE = "/shop/orders.txt";
  private final List<Object> messages = new ArrayList<>();
  private final StringBuilder transcript = new StringBuilder();

  private ContextHooks hooks(Map<String, ?> event) throws IOException {
    Project project = new Project(root);
    ObjectNode json = Json.MAPPER.valueToTree(event);
    return new ContextHooks(project, Config.load(project), json.put("session_id", "s"), "111");
  }

  private Optional<String> bash(String command, String output) throws IOException {
    return hooks(
            Map.of(
                "tool_name", "Bash",
                "tool_input", Map.of("command", command),
                "tool_response", Map.of("stdout", output)))
        .toolOutput()
        .map(response -> response.path("stdout").asText());
  }

  @Test
  void theSieveFollowsTheTaskAndStaysOffTheRecord() throws Exception {
    String output = passing(0, 300) + "done";
    hooks(Map.of()).notePrompt("Look at case_0150");
    hooks(Map.of()).notePrompt("go on");
    String sieved = bash("cargo test", output).orElseThrow();
    assertTrue(sieved.contains("case_0150") && !sieved.contains("case_0070"), sieved);
    assertEquals(output, Outputs.restored(root, sieved, UnaryOperator.identity()));
    assertEquals(Optional.empty(), bash("cat results.txt", output));
    assertEquals(Optional.empty(), bash("cargo test", passing(0, 25)));
    Map<String, ?> apart =
        Map.of(
            "tool_name",
            "Bash",
            "tool_input",
            Map.of("command", "cargo test"),
            "tool_response",
            Map.of("stdout", "", "stderr", output));
    assertTrue(
        hooks(apart).toolOutput().orElseThrow().path("stderr").asText().contains("[jevmem:"));
    hooks(Map.of()).notePrompt("Try merger_plan #nomem");
    hooks(Map.of()).notePrompt("<task-notification>done</task-notification>");
    assertEquals(Optional.empty(), bash("cargo test", output));
    hooks(Map.of()).notePrompt("go on");
    assertTrue(bash("cargo test", output).isPresent());
    jevmem("pause").ok();
    hooks(Map.of()).notePrompt("Try merger_plan");
    assertEquals(Optional.empty(), bash("cargo test", output));
    assertFalse(stored().contains("merger_plan"));
  }

  private static String numbered(String text, int first) {
    AtomicInteger number = new AtomicInteger(first);
    return text.lines()
        .map(line -> number.getAndIncrement() + "\t" + line)
        .collect(Collectors.joining("\n"));
  }

  private void record(String uuid, String parent, Instant time, Map<String, ?> block) {
    transcript
        .append(
            Json.write(
                Map.of(
                    "uuid",
                    uuid,
                    "parentUuid",
                    parent,
                    "timestamp",
                    Times.format(time),
                    "message",
                    Map.of("content", List.of(block)))))
        .append('\n');
  }

  private void earlierRead(String path, String shown, Instant time) {
    transcript.setLength(0);
    record(
        "use",
        "start",
        time,
        Map.of("id", "old", "name", "Read", "input", Map.of("file_path", path)));
    record("result", "use", time, Map.of("tool_use_id", "old", "content", shown));
  }

  private boolean folds(String parent, String text, int first) throws IOException {
    record("again", parent, Times.now(), Map.of("id", "new", "name", "Read"));
    Path log = Files.writeString(temp.resolve("s.jsonl"), transcript);
    return hooks(
            Map.of(
                "tool_name", "Read",
                "tool_use_id", "new",
                "transcript_path", log.toString(),
                "tool_input", Map.of("file_path", FILE),
                "tool_response",
                    Map.of("type", "text", "file", Map.of("content", text, "startLine", first))))
        .toolOutput()
        .isPresent();
  }

  @Test
  void aReadIsFoldedOnlyIfTheVerySameLinesCanStillBeSeen() throws Exception {
    String text = passing(0, 60).strip();
    Instant justNow = Times.now().minusSeconds(5);
    earlierRead(FILE, numbered(text, 1), justNow);
    assertTrue(folds("result", text, 1));
    assertTrue(folds("result", passing(10, 40).strip(), 11));
    assertFalse(folds("result", passing(10, 40).strip(), 1), "moved");
    assertFalse(folds("result", text.substring(0, text.length() - 1), 1), "changed");
    assertFalse(folds("result", passing(0, 61).strip(), 1), "longer");
    assertFalse(folds("start", text, 1), "rewound");
    transcript.insert(
        0,
        Json.write(Map.of("subtype", "compact_boundary", "timestamp", Times.format(Times.now())))
            + "\n");
    assertFalse(folds("result", text, 1), "compacted");
    earlierRead(FILE, numbered(text, 1), justNow.minusSeconds(3600));
    assertFalse(folds("result", text, 1), "perhaps cleared");
    earlierRead("/shop/copy.txt", numbered(text, 1), justNow);
    assertFalse(folds("result", text, 1), "another file");
    String secret = Outputs.privateKey() + text;
    earlierRead(FILE, numbered(secret, 1), justNow);
    assertFalse(folds("result", secret, 1), "holds a secret");
  }

  @Test
  void resultsAreScrubbedAheadAsTheTranscriptGrows() throws Exception {
    String first = "café\n" + passing(0, 60);
    String second = Outputs.privateKey() + passing(60, 120);
    for (String text : List.of(first, second)) {
      record("a", "b", Times.now(), Map.of("type", "tool_result", "content", text));
    }
    ScrubbedAhead scrubbed = new ScrubbedAhead();
    scrubbed.start();
    Path log = temp.resolve("s.jsonl");
    Files.writeString(log, transcript.substring(0, transcript.length() - 100));
    scrubbed.follow(log, Config.defaults());
    // Only a text that is known gives the very same object twice.
    Launched.eventually(() -> scrubbed.of(first).equals(scrubbed.of(first)));
    assertNotEquals(scrubbed.of(second), scrubbed.of(second));
    Files.writeString(log, transcript);
    scrubbed.follow(log, Config.defaults());
    Launched.eventually(() -> scrubbed.of(second).equals(scrubbed.of(second)));
    assertFalse(scrubbed.of(second).isKeptWhole());
  }

  private void say(String role, String text) {
    messages.add(Map.of("role", role, "text", text));
  }

  private String call(String id, String tool, String extra, boolean fixed) {
    String text = extra + "\r\n" + "an ordinary line of output\n".repeat(200) + id;
    Map<String, ?> use =
        Map.of(
            "id",
            id,
            "tool",
            tool,
            "input",
            Map.of("file_path", id.startsWith("/") ? id : "/shop/" + id + ".py"));
    messages.add(Map.of("role", "assistant", "uses", List.of(use)));
    messages.add(
        Map.of("role", "user", "fixed", fixed, "results", List.of(Map.of("id", id, "text", text))));
    return text;
  }

  private Map<String, String> compact() throws IOException {
    return hooks(Map.of("messages", messages, "startedAt", 1, "instructions", "mind FOCUS_9"))
        .compact(new ScrubbedAhead());
  }

  @Test
  void compactionKeepsTheFilesThatAPromptNames() throws Exception {
    say("user", "Start");
    for (String path :
        "src/api/index.ts src/web/index.ts Makefile .gitignore app/[id].tsx docs/設計.md file a b"
            .split(" ", -1)) {
      call("/p/" + path, "Read", "", false);
    }
    for (int turn = 0; turn < 6; turn++) {
      say("assistant", "Done.");
    }
    say("user", "Now fix src/api/index.ts, the Makefile, .gitignore, app/[id].tsx and 設計.mdも");
    assertEquals(Set.of("/p/src/web/index.ts", "/p/file", "/p/a", "/p/b"), compact().keySet());
  }

  @Test
  void compactionMovesOnlyWhatIsOldLongAndNotInUse() throws Exception {
    say("user", "Start with unnamed.py #nomem");
    call("private", "Read", "", false);
    say("user", "<task-notification>done</task-notification>");
    say("user", "[Request interrupted by user]");
    call("stillPrivate", "Read", "", false);
    say("user", "Now the rest");
    Map<String, String> moved = new HashMap<>();
    for (String id : List.of("first", "second", "third", "fourth", "unnamed")) {
      moved.put(id, call(id, "Read", "café 🙂 sharedName", false));
    }
    call("named", "Read", "", false);
    call("identifier", "Read", "parseInvoice", false);
    call("quoted", "Read", "the upstream refused our second connection", false);
    call("focus", "Read", "FOCUS_9", false);
    call("secret", "Read", Outputs.privateKey(), false);
    call("halfCharacter", "Read", "\ud83d", false);
    call("midTurn", "Read", "", true);
    call("answer", "AskUserQuestion", "", false);
    say("user", "Fix named.py and sharedName");
    say("assistant", "It is in `parseInvoice`.");
    say("user", "Why \"The upstream refused our second connection\"?");
    call("newest", "Read", "", false);
    say("assistant", "Done.");
    say("user", "Thanks");
    Map<String, String> labels = compact();
    assertEquals(moved.keySet(), labels.keySet());
    labels.forEach(
        (id, label) ->
            assertEquals(moved.get(id), Outputs.restored(root, label, UnaryOperator.identity())));

    jevmem("drawer", "clean").ok();
    Files.writeString(root.resolve("jevmem.config.json"), "{\"context\": {\"cutMin\": 0.5}}");
    assertEquals(Map.of(), compact());
    Files.delete(root.resolve("jevmem.config.json"));
    jevmem("pause").ok();
    jevmem("resume").ok();
    assertEquals(Map.of(), compact());
    assertFalse(stored().contains("an ordinary line"));
  }
}
