package dev.jevmem.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.compose.RowText;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocumentTest {
  private static final Instant NOON = Instant.parse("2026-09-21T12:00:00Z");
  private static final String OLD =
      "- [decision] Use SQLite  <!-- id:aaaaaa ts:2026-09-20T10:00:00.000Z conf:0.81 always:1 -->";
  private static final String NEW =
      "- [risk] Ovens are old  <!-- id:bbbbbb ts:2026-09-22T10:00:00.000Z conf:0.50 -->";
  private static final String ADDED =
      "- [decision] Use Postgres  <!-- id:cccccc ts:2026-09-21T12:00:00.000Z conf:0.90 -->";
  private static final Row ROW = Row.of("cccccc", "decision", "Use Postgres", NOON, 0.9);

  private static Document of(String text) {
    return new Document(text.getBytes(UTF_8));
  }

  private static String text(Document document) {
    return new String(document.bytes(), UTF_8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void aWriteKeepsAllThatPeopleWrote(String ending) {
    String before =
        String.join(
            ending,
            "\uFEFF# Ours ",
            "",
            "Prose, é.",
            "- a bullet",
            OLD,
            "  with a remark",
            "## Later",
            NEW,
            "<!-- jevmem: 2 labels, last fit never -->");
    Document document = of(before);
    document.add(ROW);
    document.change("aaaaaa", row -> row.supersededBy("cccccc"));
    String superseded =
        "- [superseded] Use SQLite → id:cccccc  <!-- id:aaaaaa ts:2026-09-20T10:00:00.000Z conf:0.81 always:1 by:cccccc was:decision -->";
    assertEquals(
        before.replace(OLD, superseded).replace("## Later", ADDED + ending + "## Later"),
        text(document));
    document.remove("cccccc");
    assertEquals(before, text(document));
  }

  @Test
  void bytesThatAreNotUtf8Survive() {
    Document document = new Document("caf\u00e9".getBytes(ISO_8859_1));
    document.add(ROW);
    assertEquals("caf\u00e9\n\n" + ADDED + "\n", new String(document.bytes(), ISO_8859_1));
  }

  @Test
  void rowsAreReadAsTheOriginalAndPeopleWriteThem() {
    Document document =
        of(
            String.join(
                "\n",
                "- [superseded] Old → id:k3d9xq  <!-- id:a8s2ww conf:0.81 -->",
                "*\u00a0[Bug]\u00a0[stale?] Drops a row <!--id:p1m4zt stale:0.12-->",
                "- [todo] Typed by hand",
                "- [x] ticked",
                "- [docs](docs/)",
                "```",
                OLD,
                "```"));
    assertEquals(
        List.of("superseded Old false", "bug Drops a row true", "todo Typed by hand true"),
        document.rows().stream()
            .map(row -> row.kind() + " " + row.text() + " " + row.live())
            .toList());
    assertEquals(Optional.of("k3d9xq"), document.rows().get(0).successor());
    assertEquals(2, document.notes().size());
  }

  @Test
  void commentedItemsAreUnseenAndWrappedOnesAreWhole() {
    Document document =
        of(
            "<!--\n- [constraint] Deploy from the hidden branch\n-->\n- [decision] Skip the check\n  only on localhost\n");
    assertEquals(
        List.of("[decision] Skip the check only on localhost"),
        document.remembered().stream().map(Row::text).toList());
  }

  @Test
  void removingTheMiddleOfAChainJoinsItsEnds() {
    Document document = of(OLD + "\n" + NEW + "\n");
    document.add(ROW.supersededBy("bbbbbb"));
    document.change("aaaaaa", row -> row.supersededBy("cccccc"));
    document.remove("cccccc");
    assertEquals(Optional.of("bbbbbb"), document.row("aaaaaa").orElseThrow().successor());
  }

  @Test
  void noTextBreaksOutOfItsRow() {
    List<String> parts =
        List.of(
            "-->",
            "--!>",
            "<!--",
            "-",
            "<",
            "!",
            ">",
            "\n",
            "\r",
            "\u2028",
            "\u0085",
            "\u200b",
            "\u202e",
            "\u001b[2J",
            "\ud83d",
            " ",
            "id:evil",
            "→ id:evil",
            "by:x",
            "[stale?]",
            "- [bug] ",
            "(x)",
            "```",
            "<<<<<<<",
            "word",
            "用",
            "😀");
    Random random = new Random(11);
    for (int i = 0; i < 3000; i++) {
      String words =
          random
              .ints(1 + random.nextInt(i % 10 == 0 ? 120 : 8), 0, parts.size())
              .mapToObj(parts::get)
              .collect(Collectors.joining());
      Row row = Row.of("cccccc", "decision", RowText.limit(words), NOON, 0.9);
      Document document = of(OLD + "\n");
      document.add(row);
      assertEquals(
          List.of(document.rows().get(0), row), new Document(document.bytes()).rows(), words);
      assertTrue(
          row.text().length() <= Row.MAX_TEXT
              && text(document).split("\\R").length == 2
              && text(document).split("-->", -1).length == 3,
          words);
    }
  }
}
