package dev.jevmem.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.agent.McpService;
import dev.jevmem.base.Json;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.support.Log;
import dev.jevmem.support.Run;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The JSON that people and agents write is taken, or refused in one line that is no bug report. */
class JsonFuzzTest extends Fuzzed {
  private static final String GREETING =
      """
      {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}}""";

  @Provide
  Arbitrary<List<Inputs.Change>> changes() {
    return Inputs.changes(2);
  }

  private static void assertClear(Run run) {
    assertTrue(run.code() == 0 || (run.code() == 1 && run.err().lines().count() == 1), run.err());
    assertFalse(run.err().contains("unexpected"), run.err());
  }

  private Path save(String name, String json, List<Inputs.Change> changes) throws IOException {
    return Files.write(
        root.resolve(name), Json.MAPPER.writeValueAsBytes(Inputs.changed(json, changes)));
  }

  @Property(tries = 30)
  void theConfig(@ForAll("changes") List<Inputs.Change> changes) throws IOException {
    save(Project.CONFIG_FILE, Config.defaults().toJson(), changes);
    Path log =
        new Log().meta("a", root).turn("We decided to use SQLite.").appendTo(root.resolve("log"));
    assertClear(jevmem("observe", "--once", "--log", log));
    assertClear(jevmem("search", "SQLite"));
  }

  @Property(tries = 20)
  void aCaseFile(@ForAll("changes") List<Inputs.Change> changes) throws IOException {
    String sample =
        """
        {"user": "Switch to Postgres.", "assistant": "Done.", "previous": "ASSISTANT: Hello", "existing": [{"id": "m1", "kind": "decision", "text": "Use SQLite"}],
         "contradicts": "m1", "label": {"save": true, "kind": "decision"}, "accept": ["skip"], "keeps": ["Postgres"], "tag": "t"}""";
    assertClear(jevmem("eval", save("cases", sample, changes)));
  }

  @Property(tries = 30)
  void anAdmitFile(@ForAll("changes") List<Inputs.Change> changes) throws IOException {
    String sample =
        """
        [{"id": "a", "source": "We use SQLite.", "candidate": "Use SQLite", "expected": "save"}]""";
    assertClear(jevmem("admit", save("cases", sample, changes)));
  }

  @Provide
  Arbitrary<String> requests() {
    return Arbitraries.oneOf(
        Arbitraries.just(GREETING),
        Arbitraries.just(
            """
            {"jsonrpc": "2.0", "id": 1, "method": "logging/setLevel", "params": {"level": "info"}}"""),
        Arbitraries.just(
            """
            {"jsonrpc": "2.0", "id": 1, "method": "tools/list", "params": {"cursor": "a"}}"""),
        Arbitraries.of(
                "search_memory", "add_memory", "list_memory", "history_search", "history_read")
            .map(
                tool ->
                    """
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "TOOL", "_meta": {}, "arguments": {"query": "a", "limit": 1, "text": "thanks", "kind": "bug", "turn": "last"}}}"""
                        .replace("TOOL", tool)));
  }

  @Property(tries = 40)
  void anMcpRequestIsAnsweredAndSoIsTheNext(
      @ForAll("requests") String request,
      @ForAll("changes") List<Inputs.Change> changes,
      @ForAll boolean first) {
    String odd = Json.write(Inputs.changed(request, changes));
    String lines =
        String.join(
            "\n",
            first ? odd : GREETING,
            first ? GREETING : odd,
            "{\"jsonrpc\": \"2.0\", \"id\": 77, \"method\": \"tools/list\"}");
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    org.junit.jupiter.api.Assertions.assertTimeoutPreemptively(
        Duration.ofSeconds(10),
        () ->
            new McpService(Project.at(root))
                .serve(new ByteArrayInputStream(lines.getBytes(UTF_8)), out),
        odd);
    List<JsonNode> answers = new Run(0, out.toString(UTF_8), "").json();
    assertTrue(answers.get(answers.size() - 1).at("/result/tools").isArray(), answers.toString());
    assertFalse(answers.toString().contains("please report"), answers.toString());
  }
}
