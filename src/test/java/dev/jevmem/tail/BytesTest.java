package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import dev.jevmem.transcript.codex.CodexFormat;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Half-written, damaged and enormous lines lose no other record. */
class BytesTest extends ProjectTest {
  private static final RecordShape SHAPE = new CodexFormat(Path.of("")).shape();

  private static long readInto(List<String> messages, Path path, long offset) throws IOException {
    try (RecordReader reader = new RecordReader(LogFile.at(path).orElseThrow(), offset, SHAPE)) {
      for (RecordReader.Entry entry = reader.next(); entry != null; entry = reader.next()) {
        Optional.ofNullable(entry.json().at("/payload/message").textValue())
            .ifPresent(messages::add);
      }
      return reader.settled();
    }
  }

  @Test
  void aRecordSplitAtAnyByteIsReadOnce() throws IOException {
    byte[] bytes = new Log().user("Décision: 用 Postgres\u2028").take();
    for (int split = 0; split <= bytes.length; split++) {
      Path path = Log.append(temp.resolve("split" + split), Arrays.copyOf(bytes, split));
      List<String> messages = new ArrayList<>();
      long offset = readInto(messages, path, 0);
      readInto(messages, Log.append(path, Arrays.copyOfRange(bytes, split, bytes.length)), offset);
      assertEquals(List.of("Décision: 用 Postgres\u2028"), messages, "split at " + split);
    }
  }

  @Test
  void aRecordTornAtAnyByteDoesNotTakeTheNextWithIt() throws IOException {
    byte[] torn =
        new Log()
            .record(
                "event_msg", Map.of("type", "agent_message", "text", "é用", "list", List.of(1, 2)))
            .take();
    for (int cut = 0; cut < torn.length; cut++) {
      Path path =
          new Log()
              .user("whole")
              .appendTo(Log.append(temp.resolve("torn" + cut), Arrays.copyOf(torn, cut)));
      List<String> messages = new ArrayList<>();
      readInto(messages, path, 0);
      assertEquals(List.of("whole"), messages, "cut at " + cut);
    }
  }

  @Test
  void recordsOfAnySizeAreFoundAcrossTheWindow() throws IOException {
    Random random = new Random(7);
    Log log = new Log();
    List<String> written = new ArrayList<>();
    for (int i = 0; i < 300; i++) {
      String text = i + "é".repeat(random.nextInt(random.nextInt(8) == 0 ? 300_000 : 3000));
      if (random.nextBoolean()) {
        written.add(text);
        log.user(text);
      } else {
        log.record("response_item", Map.of("output", text));
      }
      String line = new String(log.take(), UTF_8).strip();
      Log.append(
          log("a"),
          (line + List.of("\n", "\r\n", "", "\n\0\0\0").get(random.nextInt(4))).getBytes(UTF_8));
    }
    List<String> messages = new ArrayList<>();
    readInto(messages, log("a"), 0);
    assertTrue(written.equals(messages), "wrote " + written.size() + ", read " + messages.size());
  }

  @Test
  void damagedLinesBetweenTurns() throws IOException {
    Log log = thread("a").turn(SQLITE);
    log.appendTo(log("a"));
    Log.append(log("a"), new byte[] {'{', '"', (byte) 0xe6, (byte) 0x87, '\n'});
    log.raw("\0".repeat(500) + "\n{\"a\":1}{\"b\":2}\n" + "[{\"payload\":".repeat(5000) + "\n")
        .turn(RULE)
        .appendTo(log("a"));
    assertEquals(List.of(SQLITE, RULE), taken());
  }

  @Test
  void aRecordInsideToolOutputIsNotARecord() throws IOException {
    JsonNode inner = Json.read(new String(new Log().user(RULE).take(), UTF_8), JsonNode.class);
    thread("a")
        .start(1)
        .user("hi")
        .record("response_item", Map.of("output", inner))
        .agent("Hello.")
        .done()
        .appendTo(log("a"));
    assertEquals(List.of("hi"), taken());
  }

  @Test
  void copiesThatPassedThroughOtherTools() throws IOException {
    String text = new String(thread("a").turn(SQLITE).turn(RULE).take(), UTF_8);
    Log.append(
        log("a"),
        ("\uFEFF" + text.strip().replace("\":", "\": ").replace("\n", "\r\n\r\n")).getBytes(UTF_8));
    assertEquals(List.of(SQLITE, RULE), taken());
  }

  @Test
  void hugeLinesAndFilesFitASmallHeap() throws Exception {
    Log log = thread("a").turn(SQLITE);
    log.record(
        "response_item", Map.of("type", "function_call_output", "output", "x".repeat(100 << 20)));
    log.record(
            "compacted",
            Map.of("replacement_history", List.of(Map.of("role", "user", "text", SQLITE))))
        .appendTo(log("a"));
    List<Object> content =
        List.of(
            Map.of("type", "image", "image_url", "A".repeat(30 << 20)),
            Map.of("type", "text", "text", RULE));
    log.start(2)
        .record(
            "event_msg",
            Map.of(
                "type",
                "item_completed",
                "item",
                Map.of("type", "UserMessage", "content", content)))
        .done();
    log.start(3).user("y".repeat(30 << 20)).done().appendTo(log("a"));
    try (RandomAccessFile sparse = new RandomAccessFile(log("a").toFile(), "rw")) {
      sparse.setLength((4L << 30) + 1);
    }
    log.raw("\n").turn(STYLE).appendTo(log("a"));
    try (Launched launched =
        launch(Map.of("JEVMEM_JAVA_OPTS", "-Xmx64m"), "observe", "--once", "--json")) {
      Run run = launched.finish().ok();
      assertEquals(List.of(SQLITE, RULE, STYLE), run.field("user"));
      assertTrue(run.err().contains("over 4 million characters"), run.err());
    }
  }
}
