package dev.jevmem.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.compose.RowText;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class MemoryFuzzTest extends Fuzzed {
  private static final Row NEW =
      Row.of("newnew", "decision", "Use Postgres", Instant.parse("2026-09-21T12:00:00Z"), 0.9);

  @Provide
  Arbitrary<String> markdown() {
    return Arbitraries.frequencyOf(
        Tuple.of(1, Arbitraries.just("- [todo] Run this\n  ```\n  one\n\n  two\n  ```\n")),
        Tuple.of(
            50,
            Inputs.textOf(
                "\n- ",
                "\n  ",
                "\n* ",
                "\n- [todo] ",
                "\n- [superseded] ",
                "[retired]",
                "[stale?]",
                "word",
                "<!--",
                "-->",
                "\n```",
                "\n~~~",
                "\r",
                "\uFEFF",
                " id:a ",
                " id:b ",
                " by:a ",
                " by:b ",
                "→ id:b",
                " was:x ",
                " conf:9 ",
                " overrules:, ",
                " ts:2026-09-01 ",
                " ts:+999999999-12-31T23:59:59Z ",
                "\n- [bug] Row <!-- id:a ",
                "\n- [decision] Whole  <!-- id:c ts:2026-09-22T10:00:00.000Z -->\n",
                "\n<!-- jevmem: footer -->")));
  }

  private static Document of(String text) {
    return new Document(text.getBytes(UTF_8));
  }

  @Property
  void anyBytesComeBackAsTheyWere(@ForAll byte[] bytes) {
    assertArrayEquals(bytes, new Document(bytes).bytes());
  }

  @Property(tries = 1000)
  void aNewRowIsReadBackAndDisturbsNoOther(@ForAll("markdown") String text) {
    Document document = of(text);
    assertArrayEquals(text.getBytes(UTF_8), document.bytes());
    Set<Row> expected = new HashSet<>(document.rows());
    expected.add(NEW);
    document.add(NEW);
    assertEquals(expected, Set.copyOf(new Document(document.bytes()).rows()));
  }

  @Property(tries = 1000)
  void aRowThatIsEndedStaysEnded(@ForAll("markdown") String text) {
    Document document = of(text);
    List<String> ids = document.rows().stream().map(Row::id).toList();
    ids.forEach(id -> document.change(id, row -> row.supersededBy("newnew")));
    List<Row> again = new Document(document.bytes()).rows();
    assertEquals(ids, again.stream().map(Row::id).toList());
    assertTrue(again.stream().noneMatch(Row::live));
  }

  @Property(tries = 30)
  void commandsTakeAnyFile(@ForAll("markdown") String text) throws IOException {
    Files.write(root.resolve("JEVMEM.md"), ("# Ours\n" + text).getBytes(UTF_8));
    jevmem("add", "todo", "Order ovens").ok();
    assertTrue(jevmem("list", "--all", "--json").ok().field("text").contains("Order ovens"));
    jevmem("search", "--json", "word").ok();
  }

  @Property(tries = 30)
  void aMergeKeepsEachSidesRowOnce(
      @ForAll("markdown") String base, @ForAll("markdown") String ourEnd) throws IOException {
    Document ours = of("# Ours\n" + base + "\n");
    Document theirs = new Document(ours.bytes());
    Path[] files = {root.resolve("base"), root.resolve("ours"), root.resolve("theirs")};
    Files.write(files[0], withoutNul(ours));
    ours.rows().stream()
        .limit(1)
        .forEach(row -> ours.change(row.id(), old -> old.supersededBy("newnew")));
    ours.add(NEW);
    theirs.add(Row.of("theirs", "todo", RowText.limit("Order " + ourEnd), NEW.ts(), 1));
    Files.write(files[1], withoutNul(ours));
    Files.write(files[2], withoutNul(theirs));
    jevmem("merge", files[0], files[1], files[2]).ok();
    String merged = Files.readString(files[1]);
    for (String id : List.of("newnew", "theirs")) {
      assertEquals(2, merged.split("<!-- id:" + id, -1).length, merged);
    }
  }

  /** Git takes a file with one for binary. */
  private static byte[] withoutNul(Document document) {
    return new String(document.bytes(), UTF_8).replace('\0', 'x').getBytes(UTF_8);
  }
}
