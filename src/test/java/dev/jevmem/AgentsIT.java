package dev.jevmem;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.support.DrivenTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real Codex and Claude Code, each driven against a scripted model in a network namespace. */
class AgentsIT extends DrivenTest {
  private static final String ASK = "Which database is our primary store?";

  @BeforeEach
  void setUp() throws Exception {
    init("--tool", "claude,codex");
  }

  /** Holds a new conversation of one turn, and gives all that the model was sent. */
  private String say(String tool, String message, Object... toolCalls) throws Exception {
    Map<String, Object> step =
        Map.of("user", message, "assistant", "Done.", "tools", List.of(toolCalls));
    return Json.write(tool.equals("codex") ? codex(List.of(step)) : claude(List.of(step)));
  }

  @ParameterizedTest
  @CsvSource({"codex,claude", "claude,codex"})
  void aDecisionInOneToolReachesTheOther(String first, String second) throws Exception {
    say(first, SQLITE);
    assertTrue(say(second, ASK).contains("We decided to use SQLite"));
    say(second, POSTGRES);
    String request = say(first, ASK);
    assertTrue(request.contains("primary database to Postgres"));
    assertFalse(request.contains("We decided to use SQLite"));
    assertEquals(2, jevmem("list", "--all", "--json").json().size());
    launch("doctor").finish().ok();
  }

  @Test
  void bothCallTheMcpTools() throws Exception {
    String fromCodex =
        say(
            "codex",
            "hi",
            Map.of(
                "call",
                "mcp__jevmem.add_memory",
                "arguments",
                Map.of("text", SQLITE, "kind", "decision")),
            Map.of("call", "mcp__jevmem.search_memory", "arguments", Map.of("query", "database")));
    assertTrue(
        fromCodex.contains("relevance"),
        fromCodex.substring(fromCodex.lastIndexOf("function_call_output")));
    String fromClaude =
        say(
            "claude",
            "hi",
            // The scripted model answers at once, which can be before the server has connected.
            Map.of("name", "Bash", "input", Map.of("command", "sleep 5")),
            Map.of(
                "name",
                "mcp__jevmem__add_memory",
                "input",
                Map.of("text", RULE, "kind", "constraint")),
            Map.of("name", "mcp__jevmem__list_memory", "input", Map.of()));
    assertTrue(
        fromClaude.contains("We decided to use SQLite"),
        fromClaude.substring(fromClaude.lastIndexOf("tool_result")));
    assertLive("SQLite", "phone");
  }
}
