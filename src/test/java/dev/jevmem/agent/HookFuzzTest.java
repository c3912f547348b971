package dev.jevmem.agent;

import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.fuzz.Fuzzed;
import dev.jevmem.fuzz.Inputs;
import dev.jevmem.project.Project;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class HookFuzzTest extends Fuzzed {

  @Provide
  Arbitrary<List<Inputs.Change>> changes() {
    return Inputs.changes(3);
  }

  @Provide
  Arbitrary<String> events() {
    return Arbitraries.of(
        "UserPromptSubmit", "SessionStart", "Stop", "PostCompact", "PreToolUse", "PostToolUse");
  }

  @Property(tries = 40)
  void oddValuesGiveJsonOrNothing(
      @ForAll("events") String event, @ForAll("changes") List<Inputs.Change> changes)
      throws IOException {
    Files.writeString(root.resolve("JEVMEM.md"), "- [constraint] Never log phone numbers\n");
    ObjectNode input =
        Json.object()
            .put("hook_event_name", event)
            .put("session_id", "one")
            .put("cwd", root.toString())
            .put("source", "startup")
            .put("prompt", "May I log phone numbers?")
            .put("last_assistant_message", "Done.")
            .put(
                "transcript_path",
                new Transcript(root).turn("thanks").writeTo(root.resolve("log")).toString());
    check(Json.MAPPER.writeValueAsBytes(Inputs.changed(Json.write(input), changes)));
  }

  @Property(tries = 40)
  void anyBytes(@ForAll byte[] input) throws IOException {
    check(input);
  }

  private void check(byte[] input) throws IOException {
    try {
      byte[] answer = InlineHook.answer(Project.at(root), input);
      assertTrue(answer.length == 0 || Json.MAPPER.readTree(answer).has("hookSpecificOutput"));
    } catch (Failure | java.nio.file.InvalidPathException refused) {
      assertTrue(Failure.describe(refused).contains("input"), refused.getMessage());
    }
  }
}
