package dev.jevmem.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Log;
import dev.jevmem.support.Transcript;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as editors and Windows save them give what clean ones give. */
class SavedFilesTest extends FaultTest {
  private static final String CAFE = "We decided to use SQLite for the café, 東京.";

  private static Path save(Path path, String text, String charset) throws IOException {
    Files.createDirectories(path.getParent());
    return Files.writeString(path, "\uFEFF" + text.replace("\n", "\r\n"), Charset.forName(charset));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void withAMarkAndWindowsLineEnds(String charset) throws IOException {
    save(root.resolve("jevmem.config.json"), "{\n\"memoryFile\": \"Café.md\"\n}\n", charset);
    Path memory = save(root.resolve("Café.md"), "# Ours\n- [todo] Crème\n", charset);
    String codexLog = new String(thread("a").turn(CAFE).take(), UTF_8);
    save(log("a"), codexLog, charset);
    Path claude =
        new Transcript(root).turn(RULE).writeTo(home.resolve(".claude/projects/shop/one.jsonl"));
    save(claude, Files.readString(claude), charset);
    assertEquals(List.of(CAFE, RULE), taken());
    save(
        log("a"),
        codexLog + new String(new Log(Times.now()).turn("thanks").take(), UTF_8),
        charset);
    assertEquals(List.of("thanks"), taken());
    assertLive("Crème", "café", "phone");
    assertTrue(Files.readString(memory, Charset.forName(charset)).startsWith("\uFEFF# Ours\r\n"));

    Path cases = save(temp.resolve("cases"), "{\"user\": \"" + CAFE + "\"}\n\n", charset);
    assertTrue(jevmem("eval", "--json", cases).ok().out().contains("café"));
    save(cases, "[{\"id\": \"é\", \"source\": \"a\", \"candidate\": \"a\"}]\n", charset);
    assertEquals(List.of("é"), jevmem("admit", "--json", cases).ok().field("id"));
  }

  @Test
  void anEnvFileFromPowerShell() throws Exception {
    save(
        home.resolve(".jevmem/env"),
        "OPENAI_API_KEY=abc\nOPENAI_BASE_URL=https://writer.example\nJEVMEM_WRITER=openai\n",
        "UTF-16LE");
    assertTrue(run(List.of(), "remote", "--json").ok().out().contains("writer.example"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-09-01 10:00:00.000Z", "2026-09-01T12:00:00+0200"})
  void timesAsOtherToolsWriteThem(String time) {
    assertEquals(Optional.of(Instant.parse("2026-09-01T10:00:00Z")), Times.parse(time));
  }

  @Test
  void aTimeTooFarOffToStoreIsNoTime() {
    assertEquals(Optional.empty(), Times.parse("+999999999-12-31T23:59:59Z"));
  }
}
