package dev.jevmem.support;

import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tool output for tests, and the way back from its labels. */
public final class Outputs {
  public static final Pattern LABEL =
      Pattern.compile("\\[jevmem: [^\\n]*?; id (\\w+), lines (\\d+-\\d+)[^\\n]*\\]\\n?");

  private Outputs() {}

  /** Passing tests as cargo prints them. */
  public static String passing(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj("test orders::totals::case_%04d ... ok\n"::formatted)
        .collect(Collectors.joining());
  }

  /** The text with each label replaced by what {@code drawer show} gives for it. */
  public static String restored(Path root, String text, UnaryOperator<String> decoding) {
    return LABEL
        .matcher(text)
        .replaceAll(
            label ->
                Matcher.quoteReplacement(
                    decoding.apply(
                        Run.of(
                                "--root",
                                root,
                                "drawer",
                                "show",
                                label.group(1),
                                "--lines",
                                label.group(2))
                            .ok()
                            .out())));
  }

  /** A made-up private key, built here so that no scanner finds one in the source. */
  public static String privateKey() {
    String frame = "-----%s RSA PRIVATE KEY-----\n";
    return frame.formatted("BEGIN")
        + "MIIEowIBAAKCAQEAq7BFUpkGp3XQ\n".repeat(6)
        + frame.formatted("END");
  }
}
