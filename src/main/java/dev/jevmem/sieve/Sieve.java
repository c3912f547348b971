package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Says which lines of a command's output are noise. Whatever it does not recognise stays. */
public final class Sieve {
  private static final int LEAST_CHARACTERS = 300;
  private static final int SURROUNDINGS = 2;
  private static final Pattern PASSING =
      Pattern.compile(
          "test \\S+ \\.\\.\\. ok|\\S+ \\(\\S+\\) \\.\\.\\. ok|\\s*--- PASS: .*|=== RUN .*"
              + "|\\s*[✓✔] .*|\\S+::\\S+ PASSED.*|ok \\d+ .*|PASS .*");

  /**
   * Lines that may be hidden, counted from zero, {@code to} excluded.
   *
   * @param what a few words of ours, such as "passing tests"
   */
  public record Run(int from, int to, String what) {}

  private Sieve() {}

  /** The runs that are worth a label, in order. Lines come without their LF. */
  public static List<Run> noise(List<String> lines, Set<String> terms) {
    List<Run> runs = new ArrayList<>();
    int from = 0;
    for (int at = 0; at <= lines.size(); at++) {
      if (at < lines.size()
          && PASSING.matcher(lines.get(at).strip()).matches()
          && terms.stream().noneMatch(lines.get(at).toLowerCase(java.util.Locale.ROOT)::contains)) {
        continue;
      }
      int to = at - SURROUNDINGS;
      if (to > from && String.join("", lines.subList(from, to)).length() >= LEAST_CHARACTERS) {
        runs.add(new Run(from, to, "passing tests"));
      }
      from = at + 1;
    }
    return runs;
  }

  /** The telling terms of a prompt, or of a command's arguments. */
  public static Set<String> terms(String task) {
    return Pattern.compile("\\w+_\\w+|\\w*[a-z][A-Z]\\w*")
        .matcher(task)
        .results()
        .map(found -> found.group().toLowerCase(java.util.Locale.ROOT))
        .collect(java.util.stream.Collectors.toSet());
  }

  /** Whether a shell command line tests, builds, lints, installs or shows a service's log. */
  public static boolean suits(String command) {
    return !command.contains("|")
        && Pattern.compile("(?:^|&& )(?:mvn|cargo|go test|pytest|npm|npx|make|python3? -m)\\b")
            .matcher(command)
            .find();
  }
}
