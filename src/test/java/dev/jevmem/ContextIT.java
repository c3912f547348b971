package dev.jevmem;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Texts;
import dev.jevmem.support.DrivenTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the sieve, read dedupe and compaction do to the requests of the real agents. */
class ContextIT extends DrivenTest {
  private static final String TESTS = "python3 -m unittest -v";
  private static final String SUMMARY_REQUEST = "create a detailed summary";
  private static final Map<String, Object> COMPACT = Map.of("user", "/compact");

  @BeforeEach
  void writeFiles() throws Exception {
    for (int n = 0; n < 12; n++) {
      Files.writeString(root.resolve("part" + n + ".txt"), content(n));
    }
    writeTests(200);
  }

  private void writeTests(int count) throws IOException {
    Files.writeString(
        root.resolve("test_shop.py"),
        "import unittest\nclass Shop(unittest.TestCase):\n"
            + IntStream.range(0, count)
                .mapToObj("  def test_order_%04d(self): pass\n"::formatted)
                .collect(Collectors.joining()));
  }

  private static String content(int file) {
    return IntStream.range(0, 150)
        .mapToObj(line -> "entry_%d_%03d is in the café's ledger\n".formatted(file, line))
        .collect(Collectors.joining());
  }

  private static Map<String, Object> tool(String name, Object... input) {
    Map<Object, Object> fields = new HashMap<>();
    for (int i = 0; i < input.length; i += 2) {
      fields.put(input[i], input[i + 1]);
    }
    return Map.of("name", name, "input", fields);
  }

  private static Map<String, Object> bash(String command) {
    return tool("Bash", "command", command);
  }

  private Map<String, Object> read(int file) {
    return tool("Read", "file_path", root.resolve("part" + file + ".txt").toString());
  }

  private static Map<String, Object> turn(String user, Object... tools) {
    return Map.of("user", user, "assistant", "Done.", "tools", List.of(tools));
  }

  private static Map<String, Object> with(Map<String, Object> turn, String key, Object value) {
    Map<String, Object> more = new HashMap<>(turn);
    more.put(key, value);
    return more;
  }

  private static JsonNode last(List<JsonNode> requests) {
    return requests.get(requests.size() - 1);
  }

  private static List<String> results(JsonNode request) {
    return request
        .path("messages")
        .valueStream()
        .flatMap(message -> message.path("content").valueStream())
        .filter(block -> block.has("tool_use_id"))
        .map(block -> block.path("content"))
        .map(content -> content.isTextual() ? content.asText() : content.at("/0/text").asText())
        .toList();
  }

  private static boolean isLabel(String result) {
    return result.matches("(?:\\d+\t)?\\[jevmem: .*\\]");
  }

  private static List<Boolean> labelled(JsonNode request) {
    return results(request).stream().map(ContextIT::isLabel).toList();
  }

  private static boolean summarised(List<JsonNode> requests) {
    return requests.stream().anyMatch(each -> each.toString().contains(SUMMARY_REQUEST));
  }

  private void initWithDaemon(String... flags) throws Exception {
    init(flags);
    launch("daemon", "start").finish().ok();
  }

  @Test
  void aSievedLineComesBackThroughMcp() throws Exception {
    initWithDaemon("--tool", "claude", "--context");
    List<String> results =
        results(
            last(
                claude(
                    List.of(
                        turn(
                            "Is test_order_0150 green?",
                            bash(TESTS),
                            // The scripted model can be quicker than the server's start.
                            bash("sleep 8"),
                            tool("mcp__jevmem__context_recall", "query", "test_order_0077"))))));
    String sieved = results.get(0);
    assertTrue(sieved.contains("[jevmem: ") && sieved.contains("Ran 200 tests"), sieved);
    assertTrue(sieved.contains("test_order_0150") && !sieved.contains("test_order_0077"), sieved);
    assertTrue(results.get(2).contains("test_order_0077 (test_shop.Shop"), results.get(2));
    assertEquals(1, jevmem("stats", "--json").json().get(0).at("/drawer/fetches").asInt());

    writeTests(1500);
    String whole = results(last(claude(List.of(turn("Run them", bash(TESTS)))))).get(0);
    assertTrue(whole.contains("Ran 1500 tests") && whole.length() < 2000, whole);
    launch("doctor").finish().ok();
  }

  @Test
  void eachIsOffUntilItsSwitchIsOn() throws Exception {
    initWithDaemon("--tool", "claude");
    List<Object> turns = List.of(turn("Look", bash(TESTS), read(0), read(0)));
    assertFalse(last(claude(turns)).toString().contains("[jevmem: 1"));
    List<String> results = results(last(claude(turns, "--env", "JEVMEM_DEDUPE=1")));
    assertTrue(results.get(0).contains("test_order_0077") && isLabel(results.get(2)));
    Files.writeString(
        root.resolve("jevmem.config.json"), "{\"context\": {\"sieve\": true, \"dedupe\": true}}");
    launch("daemon", "stop").finish().ok();
    launch("daemon", "start").finish().ok();
    results = results(last(claude(turns, "--env", "JEVMEM_DEDUPE=0")));
    assertFalse(results.get(0).contains("test_order_0077") || isLabel(results.get(2)));
  }

  @Test
  void aReadIsFoldedOnlyWhileItsLinesAreInThatAgentsContext() throws Exception {
    initWithDaemon("--tool", "claude", "--context");
    Map<String, Object> subagent =
        tool("Agent", "description", "look", "prompt", "Look", "run_in_background", false);
    String path = root.resolve("part0.txt").toString();
    List<JsonNode> requests =
        claude(
            List.of(
                turn(
                    "Read",
                    read(0),
                    read(0),
                    tool("Read", "file_path", path, "offset", 20, "limit", 60)),
                turn(
                    "Edit",
                    tool("Edit", "file_path", path, "old_string", "entry_0_100", "new_string", "x"),
                    read(0)),
                turn(
                    "Delegate",
                    subagent,
                    read(0),
                    read(0),
                    Map.of("type", "text", "text", "Seen.")),
                COMPACT,
                turn("Again", read(0))),
            "--env",
            "JEVMEM_COMPACT=0",
            "--arg=--permission-mode=acceptEdits");
    List<List<Boolean>> seen = requests.stream().map(ContextIT::labelled).toList();
    assertTrue(seen.contains(List.of(false, true, true, false, false)), seen.toString());
    assertEquals(
        2, Collections.frequency(seen, List.of(false, true)), "main and subagent: " + seen);
    assertEquals(List.of(false), labelled(last(requests)));
    assertFalse(Files.readString(Path.of(path)).contains("entry_0_100"));
    assertTrue(summarised(requests));
  }

  @Test
  void compactionKeepsTheDialogueAndEveryByteThroughResumeAndASecondTime() throws Exception {
    initWithDaemon("--tool", "claude", "--context");
    List<JsonNode> requests =
        claude(
            List.of(
                turn("First words", read(0), List.of(read(1), read(2)), read(3), read(4)),
                with(turn("Wait", bash("sleep 4; cat part5.txt")), "interject", "Mind the VAT"),
                turn("What of entry_3_042?", read(6), bash("echo a"), bash("echo b")),
                COMPACT,
                with(turn("Go on", read(7), read(8), read(9)), "restart", true),
                turn("More", bash("echo c"), bash("echo d")),
                turn("Last", bash("echo e")),
                COMPACT,
                turn("And now?", read(3)),
                with(turn("Still?"), "restart", true)),
            "--stream");
    assertFalse(summarised(requests));
    List<String> before = results(firstWith(requests, "echo b"));
    JsonNode once = firstWith(requests, "Go on");
    assertEquals(
        List.of(true, true, true, false, true, false, false, false, false), labelled(once));
    for (int at : List.of(0, 1, 2, 4)) {
      String id = results(once).get(at).replaceFirst(".*; id (\\w+),.*", "$1");
      assertEquals(before.get(at), jevmem("drawer", "show", id).ok().out());
    }
    assertEquals(9, labelled(last(requests)).stream().filter(label -> label).count());
    for (String said : List.of("First words", "Mind the VAT", "What of entry_3_042?")) {
      assertTrue(once.toString().contains(said) && last(requests).toString().contains(said), said);
    }
  }

  private static JsonNode firstWith(List<JsonNode> requests, String text) {
    return requests.stream()
        .filter(request -> request.path("messages").toString().contains(text))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void theBuiltInSummaryRunsWhenTooLittleCanGoOrAfterRemoval() throws Exception {
    init("--tool", "claude", "--context");
    assertTrue(summarised(claude(List.of(turn("Hello"), turn("More"), COMPACT))));
    List<Object> heavy =
        List.of(turn("Read", read(0), read(1), read(2), read(3), read(4), read(5)), COMPACT);
    assertFalse(summarised(claude(heavy, "--env", "JEVMEM_DAEMON=0")));
    init("--remove");
    assertTrue(summarised(claude(heavy)));
  }

  @Test
  void itStartsByItselfAtTheConfiguredShareButNeverForASummary() throws Exception {
    initWithDaemon("--tool", "claude", "--context");
    List<JsonNode> requests =
        claude(
            List.of(
                with(turn("Chat"), "input_tokens", 620_000),
                with(
                    turn("Read", read(0), read(1), read(2), read(3), read(4)),
                    "input_tokens",
                    500_000),
                with(turn("Below"), "input_tokens", 650_000),
                turn("Above")),
            "--stream");
    assertFalse(labelled(firstWith(requests, "Below")).contains(true));
    assertTrue(labelled(last(requests)).get(0));
    assertFalse(summarised(requests));
  }

  @Test
  void codexGetsItsRowsAndAPointerAfterACompaction() throws Exception {
    initWithDaemon("--tool", "codex", "--context");
    jevmem("add", "constraint", RULE).ok();
    List<JsonNode> requests =
        codex(
            List.of(
                turn("Hello"),
                Map.of(
                    "do",
                    "rpc",
                    "method",
                    "thread/compact/start",
                    "params",
                    Map.of("threadId", "$THREAD"),
                    "wait",
                    true,
                    "assistant",
                    "A summary."),
                turn("Next")));
    assertFalse(requests.get(0).toString().contains("was compacted"));
    String after = last(requests).at("/body/input").toString();
    assertTrue(
        after.contains(RULE) && after.contains("[jevmem: this conversation was compacted"), after);
  }

  @Test
  void runSievesAFailingCommandInCodexsSandbox() throws Exception {
    initWithDaemon("--tool", "codex");
    Files.writeString(
        root.resolve("test_shop.py"), "  def test_total(self): 1 / 0\n", StandardOpenOption.APPEND);
    String command = "'" + home.resolve(".jevmem/bin/jevmem") + "' run -- " + TESTS;
    String seen =
        last(codex(List.of(turn("Is test_order_0150 green?", Map.of("shell", command)))))
            .at("/body/input")
            .toString();
    assertTrue(
        seen.contains("ZeroDivisionError") && seen.contains("test_order_0150 ("),
        Texts.tail(seen, 3000));
    assertFalse(seen.contains("test_order_0077"), Texts.tail(seen, 3000));
  }
}
