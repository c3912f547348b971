package dev.jevmem.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Json;
import dev.jevmem.support.Log;
import dev.jevmem.support.Run;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** No record, however odd, stops a run or costs the turns that follow it. */
class LogsFuzzTest extends Fuzzed {

  @Provide
  Arbitrary<List<Inputs.Change>> changes() {
    return Inputs.changes(80);
  }

  @Provide
  Arbitrary<Path> recorded() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("fixtures/codex-logs"))) {
      return Arbitraries.of(
          files.filter(file -> file.toString().matches(".*rollout-.*\\.jsonl")).sorted().toList());
    }
  }

  @Property(tries = 25)
  void codexRecordsWithOddValues(
      @ForAll("recorded") Path recorded, @ForAll("changes") List<Inputs.Change> changes)
      throws IOException {
    String records =
        Files.readString(recorded).replaceAll("\"cwd\":\"[^\"]*\"", "\"cwd\":\"" + root + "\"");
    write("sessions/rollout-a.jsonl", changed(records.lines().toList(), changes));
    assertRunGoesOn();
  }

  @Property(tries = 25)
  void claudeRecordsWithOddValues(@ForAll("changes") List<Inputs.Change> changes)
      throws IOException {
    Transcript transcript = new Transcript(root).turn("hello");
    for (int i = 0; i < 3; i++) {
      transcript.user(List.of(Map.of("type", "text", "text", "thanks")));
      transcript.add("queue-operation").put("operation", "enqueue").put("content", "wait");
      transcript
          .add("attachment")
          .putObject("attachment")
          .put("type", "queued_command")
          .put("commandMode", "prompt")
          .put("prompt", "wait");
      transcript.assistant("Done.", "end_turn");
      transcript.add("system").put("subtype", "compact_boundary");
    }
    write(
        "projects/a/a.jsonl",
        changed(transcript.records().stream().map(Json::write).toList(), changes));
    assertRunGoesOn();
  }

  @Property(tries = 25)
  void anyBytesBetweenTurns(
      @ForAll byte[] noise, @ForAll @net.jqwik.api.constraints.IntRange(max = 200) int torn)
      throws IOException {
    Log log = new Log().meta("a", root).turn("before");
    Path codex = log.appendTo(root.resolve("sessions/rollout-a.jsonl"));
    Log.append(codex, Arrays.copyOf(new Log().agent("x".repeat(200)).take(), torn));
    Log.append(codex, noise);
    log.turn("after").appendTo(codex);
    Path claude = Log.append(root.resolve("projects/a/a.jsonl"), noise);
    Log.append(
        claude,
        Files.readAllBytes(new Transcript(root).turn("also after").writeTo(root.resolve("whole"))));
    assertEquals(List.of("before", "after", "also after"), observe().field("user"));
  }

  @Property(tries = 6)
  void aRecordTornAfterItsBraceAndPaddedWithNuls(
      @ForAll @net.jqwik.api.constraints.IntRange(min = 1, max = 6) int nuls) throws IOException {
    new Log()
        .meta("a", root)
        .raw("{" + "\0".repeat(nuls) + "}\0\n")
        .turn("after")
        .appendTo(root.resolve("sessions/rollout-a.jsonl"));
    assertEquals(List.of("after"), observe().field("user"));
  }

  private static List<String> changed(List<String> records, List<Inputs.Change> changes) {
    return Inputs.changed("[" + String.join(",", records) + "]", changes)
        .valueStream()
        .map(Json::write)
        .toList();
  }

  private void write(String name, List<String> records) throws IOException {
    Log.append(root.resolve(name), (String.join("\n", records) + "\n").getBytes(UTF_8));
  }

  private void assertRunGoesOn() throws IOException {
    new Log().meta("z", root).turn("sound").appendTo(root.resolve("sessions/rollout-z.jsonl"));
    assertTrue(observe("--replay").field("user").contains("sound"));
    assertEquals("", observe().out());
  }

  private Run observe(Object... more) {
    return jevmem(
            Stream.concat(
                    Stream.of(
                        "observe", "--once", "--json", "--codex-home", root, "--claude-home", root),
                    Stream.of(more))
                .toArray())
        .ok();
  }
}
