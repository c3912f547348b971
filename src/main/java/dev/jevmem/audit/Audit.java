package dev.jevmem.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.base.Kind;
import dev.jevmem.base.Texts;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.Memory;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Block;
import dev.jevmem.recall.Gate;
import dev.jevmem.scrub.Scrubber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checks each live row against the repository as it is now. No evidence is no verdict. */
public record Audit(List<Checked> rows, List<String> dangers) {

  /** What the repository says of a row. */
  public enum Verdict {
    HOLDS,
    STALE,
    UNKNOWN
  }

  /** A row, its verdict, and the facts behind that. */
  public record Checked(Row row, Verdict verdict, List<String> evidence) {

    /** Whether the row has the mark once the audit is applied. */
    public boolean marked() {
      return verdict == Verdict.STALE || (verdict == Verdict.UNKNOWN && row.stale());
    }
  }

  /** {@code dangers} are planted rows and secrets, anywhere in the file. */
  public static Audit of(Project project, Config config) throws IOException {
    MemoryFile file = new MemoryFile(project, config);
    Document document = file.read();
    Map<Row, List<Mention>> mentions = new LinkedHashMap<>();
    // A dead end names what was given up.
    document.rows().stream()
        .filter(Row::live)
        .forEach(
            row ->
                mentions.put(
                    row,
                    row.kind().equals(Kind.DEAD_END.label())
                        ? List.of()
                        : Mention.in(Texts.head(Block.text(row), 1000))));
    List<Mention> all = mentions.values().stream().flatMap(List::stream).toList();
    Repository repository =
        new Repository(
            project.root(),
            project.root().relativize(file.path()).toString(),
            all.stream().filter(Mention::mayBePath).map(Mention::path).collect(Collectors.toSet()));
    History history = new History(project.root());
    DependencyCheck dependencies = new DependencyCheck(repository, history);
    Map<String, List<String>> uses =
        repository.uses(
            all.stream()
                .flatMap(
                    mention -> Stream.concat(CodeCheck.words(mention), dependencies.words(mention)))
                .map(word -> word.toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet()));
    CodeCheck code = new CodeCheck(repository, history, all, uses);
    List<Checked> rows = new ArrayList<>();
    mentions.forEach(
        (row, named) -> {
          // A todo can name what is still to be written, and a preference what a library offers.
          boolean proofOnly =
              row.kind().equals(Kind.TODO.label()) || row.kind().equals(Kind.PREFERENCE.label());
          List<Evidence> found = new ArrayList<>();
          for (Mention mention : named) {
            Optional<Evidence> dependency = dependencies.check(mention, proofOnly, uses);
            dependency.or(() -> code.path(mention, proofOnly)).ifPresent(found::add);
            mention.symbols().stream()
                .filter(symbol -> dependency.isEmpty())
                .forEach(symbol -> code.symbol(mention, symbol, proofOnly).ifPresent(found::add));
          }
          rows.add(judge(row, found));
        });
    return new Audit(rows, dangers(document, config));
  }

  private static Checked judge(Row row, List<Evidence> found) {
    boolean holds = found.stream().allMatch(Evidence::holds);
    return new Checked(
        row,
        found.isEmpty() ? Verdict.UNKNOWN : holds ? Verdict.HOLDS : Verdict.STALE,
        found.stream()
            .filter(each -> each.holds() == holds)
            .map(each -> Scrubber.scrub(RowFormat.oneLine(each.text())))
            .distinct()
            .toList());
  }

  private static List<String> dangers(Document document, Config config) {
    List<String> dangers = new ArrayList<>();
    Gate gate = new Gate(config);
    document
        .remembered()
        .forEach(
            row ->
                gate.objection(row)
                    .ifPresent(
                        why -> dangers.add("row " + Block.id(row) + " may be planted: " + why)));
    List<String> lines = new String(document.bytes(), UTF_8).lines().toList();
    IntStream.range(0, lines.size())
        .filter(i -> !Scrubber.scrub(lines.get(i)).equals(lines.get(i)))
        .forEach(
            i ->
                dangers.add(
                    "line " + (i + 1) + " holds a secret, an email address or a card number"));
    document
        .conflictLine()
        .ifPresent(line -> dangers.add("line " + line + " is a merge-conflict marker"));
    return dangers;
  }

  /** Sets and clears the marks. A row that has been edited meanwhile is left alone. */
  public void applyTo(Memory memory) throws IOException {
    List<Checked> changed =
        rows.stream().filter(checked -> checked.marked() != checked.row.stale()).toList();
    if (!changed.isEmpty()) {
      memory.update(
          document ->
              changed.forEach(
                  checked ->
                      document.change(
                          checked.row.id(),
                          row ->
                              row.text().equals(checked.row.text())
                                  ? row.markedStale(checked.marked())
                                  : row)));
    }
  }

  public static ObjectNode json(Checked checked) {
    return Json.object()
        .put("id", Block.id(checked.row))
        .put("kind", checked.row.kind())
        .put("text", Block.text(checked.row))
        .put("verdict", checked.verdict.name().toLowerCase(Locale.ROOT))
        .put("stale", checked.marked())
        .putPOJO("evidence", checked.evidence);
  }
}
