package dev.jevmem.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.project.Git;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What git remembers of the project. It tells a name that has gone from one that was never here.
 */
final class History {
  private static final String SEARCHED_COMMITS = "300";
  private static final Duration PATIENCE = Duration.ofSeconds(3);

  private final Path root;
  private final int commits;

  History(Path root) {
    this.root = root;
    this.commits = lines("rev-list", "--max-count=2", "HEAD", "--", ".").size();
  }

  /** With one commit, never having seen a name proves nothing. */
  boolean isTelling() {
    return commits > 1;
  }

  /** The paths of files that were deleted or moved, committed or not. */
  List<String> goneFiles() {
    return changes("--diff-filter=D", "--name-only");
  }

  /** The lines that were taken out of these files, committed or not. */
  List<String> removedLines(List<String> patterns) {
    return removed(
        changes(
            Stream.concat(Stream.of("-p", "-U0", "--"), patterns.stream()).toArray(String[]::new)));
  }

  /** Those of the words that some change took out of the code. They are plain identifiers. */
  Set<String> removedWords(Set<String> words) {
    if (words.isEmpty()) {
      return Set.of();
    }
    List<String> lines =
        removed(
            changes(
                "-p",
                "-U0",
                "--diff-filter=DM",
                "-G" + String.join("|", words),
                "--",
                ".",
                ":!*.md"));
    return lines.stream()
        .flatMap(line -> Stream.of(line.split("\\W+")))
        .filter(words::contains)
        .collect(Collectors.toSet());
  }

  private static List<String> removed(List<String> diff) {
    return diff.stream()
        .filter(line -> line.startsWith("-") && !line.startsWith("--- "))
        .map(line -> line.substring(1))
        .toList();
  }

  private List<String> changes(String... arguments) {
    if (commits == 0) {
      return List.of();
    }
    List<String> plain =
        List.of("--no-renames", "--no-ext-diff", "--no-textconv", "--no-color", "--relative");
    return Stream.of(
            List.of("diff", "HEAD"), List.of("log", "--format=", "--max-count=" + SEARCHED_COMMITS))
        .flatMap(
            command ->
                lines(
                    Stream.of(command, plain, List.of(arguments))
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                    .stream())
        .toList();
  }

  private List<String> lines(String... arguments) {
    return new String(Git.runBriefly(root, PATIENCE, arguments), UTF_8).lines().toList();
  }
}
