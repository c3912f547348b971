package dev.jevmem.sieve;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** A real tool's output, from a project whose every failure, warning and skip says "planted". */
record Recording(Path file, List<String> lines) {
  static final Path FOLDER = Path.of("src/test/resources/sieve");

  /** About 25 tokens. */
  private static final int LABEL = 100;

  private static final Pattern UNSTEADY =
      Pattern.compile("[\\da-f-]{36}|\\(?[\\d.]++ ?m?s\\)?|[\\d\\s]");
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

  static Recording named(String name) {
    return read(FOLDER.resolve(name + ".txt.gz"));
  }

  static List<Recording> all() throws IOException {
    try (Stream<Path> files = Files.walk(FOLDER)) {
      return files.filter(Files::isRegularFile).sorted().map(Recording::read).toList();
    }
  }

  private static Recording read(Path file) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new Recording(file, List.of(new String(in.readAllBytes(), UTF_8).split("\n")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String name() {
    return FOLDER.relativize(file).toString().replace('\\', '/').replace(".txt.gz", "");
  }

  /** Owes nothing to the sieve: the marked lines, and those that only the failing run has. */
  List<Integer> evidence() {
    Set<String> passing =
        named(name().replace(".fail", ".pass")).lines.stream()
            .map(Recording::steady)
            .collect(Collectors.toSet());
    // This reporter lists passing tests only for a file that has a failure.
    boolean listsOnFailure = name().contains("vitest-default");
    return IntStream.range(0, lines.size())
        .filter(
            at ->
                lines.get(at).toLowerCase(Locale.ROOT).contains("planted")
                    || !(passing.contains(steady(lines.get(at)))
                        || (listsOnFailure && lines.get(at).contains("✓"))))
        .boxed()
        .toList();
  }

  /** Without what differs between any two runs: ids, times, counts, colours and padding. */
  private static String steady(String line) {
    return UNSTEADY.matcher(COLOUR.matcher(line).replaceAll("")).replaceAll("");
  }

  double evidenceShare() {
    return (double) size(evidence().stream().map(lines::get).toList()) / size(lines);
  }

  List<String> lostEvidence() {
    BitSet hidden = hidden(lines, Set.of());
    return evidence().stream().filter(hidden::get).map(lines::get).toList();
  }

  /** The share of the characters that goes, less what the labels cost. */
  double saving() {
    int saved = 0;
    for (Sieve.Run run : Sieve.noise(lines, Set.of())) {
      saved += size(lines.subList(run.from(), run.to())) - LABEL;
    }
    return (double) saved / size(lines);
  }

  private static int size(List<String> lines) {
    return lines.stream().mapToInt(line -> line.length() + 1).sum();
  }

  static BitSet hidden(List<String> lines, Set<String> terms) {
    BitSet hidden = new BitSet();
    Sieve.noise(lines, terms).forEach(run -> hidden.set(run.from(), run.to()));
    return hidden;
  }

  @Override
  public String toString() {
    return name();
  }
}
