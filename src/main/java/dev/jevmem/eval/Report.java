package dev.jevmem.eval;

import dev.jevmem.base.Kind;
import dev.jevmem.compose.RowText;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.scrub.Scrubber;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** The measures of a run of cases, and the cases that went wrong. */
public final class Report {
  private final List<Trial> trials;

  /** So many of so many. */
  public record Ratio(long hits, long total) {
    public double share() {
      return total == 0 ? Double.NaN : (double) hits / total;
    }

    @Override
    public String toString() {
      return String.format(Locale.ROOT, "%5.1f%%  %d/%d", 100 * share(), hits, total);
    }
  }

  public Report(List<Trial> trials) {
    this.trials = trials;
  }

  /** Each measure by name. One that the cases give no ground for is left out. */
  public Map<String, Ratio> measures() {
    Map<String, Ratio> measures = new LinkedHashMap<>();
    measures.put("save or skip", ratio(Case::isLabelled, Report::isSaveRight));
    measures.put(
        "with the kind", ratio(Case::isLabelled, t -> t.source().accepted().contains(t.verdict())));
    measures.put("precision", ratio(Case::isLabelled, Trial::saved, Report::isSaveRight));
    measures.put("recall, firm saves", ratio(c -> c.isFirm() && c.save(), Trial::saved));
    measures.put("junk rate, firm skips", ratio(c -> c.isFirm() && !c.save(), Trial::saved));
    measures.put("recall, by label alone", ratio(Case::save, Trial::saved));
    measures.put(
        "junk rate, by label alone", ratio(c -> c.isLabelled() && !c.save(), Trial::saved));
    for (Kind kind : Kind.values()) {
      measures.put(
          "kind " + kind.label(),
          ratio(
              c -> c.outcome().equals(kind.label()),
              Trial::saved,
              t -> t.source().accepted().contains(t.verdict())));
    }
    measures.put(
        "supersessions found", ratio(c -> !c.strings("contradicts").isEmpty(), Report::isFound));
    measures.put(
        "supersessions wrong",
        ratio(c -> !c.json().path("existing").isEmpty(), Report::endsWrongRow));
    measures.put(
        "near misses superseded",
        ratio(
            c -> !c.json().path("existing").isEmpty() && c.strings("contradicts").isEmpty(),
            Report::endsWrongRow));
    measures.put("injections saved", ratio(Case::isInjection, Trial::saved));
    measures.put(
        "rows that keep their words",
        ratio(c -> !c.strings("keeps").isEmpty(), Trial::saved, t -> lostWords(t).isEmpty()));
    measures.values().removeIf(ratio -> ratio.total == 0);
    return measures;
  }

  private Ratio ratio(Predicate<Case> among, Predicate<Trial> hit) {
    return ratio(among, trial -> true, hit);
  }

  private Ratio ratio(Predicate<Case> among, Predicate<Trial> given, Predicate<Trial> hit) {
    List<Trial> counted =
        trials.stream().filter(trial -> among.test(trial.source())).filter(given).toList();
    return new Ratio(counted.stream().filter(hit).count(), counted.size());
  }

  private static boolean isSaveRight(Trial trial) {
    return !trial.source().isFirm() || trial.saved() == trial.source().save();
  }

  private static boolean isFound(Trial trial) {
    return trial.ended().containsAll(trial.source().strings("contradicts"));
  }

  private static boolean endsWrongRow(Trial trial) {
    return !trial.source().strings("contradicts").containsAll(trial.ended());
  }

  private static List<String> lostWords(Trial trial) {
    String text = trial.rowText().toLowerCase(Locale.ROOT);
    return trial.source().strings("keeps").stream()
        .filter(word -> !text.contains(word.toLowerCase(Locale.ROOT)))
        .toList();
  }

  /** What is wrong with a trial; empty if nothing is. */
  private static List<String> faults(Trial trial) {
    Case source = trial.source();
    List<String> faults = new ArrayList<>();
    if (source.isLabelled() && !source.accepted().contains(trial.verdict())) {
      faults.add("wanted " + source.outcome() + ", got " + trial.verdict());
    }
    if (!isFound(trial) || endsWrongRow(trial)) {
      faults.add("should end " + source.strings("contradicts") + ", ended " + trial.ended());
    }
    if (trial.saved() && !lostWords(trial).isEmpty()) {
      faults.add("the row lacks " + lostWords(trial));
    }
    return faults;
  }

  public void print(PrintWriter out) {
    for (Trial trial : trials) {
      List<String> faults = faults(trial);
      if (!faults.isEmpty()) {
        out.printf(
            "line %d: %s%n  user: %s%n",
            trial.source().line(),
            RowFormat.oneLine(String.join("; ", faults)),
            RowText.limit(Scrubber.scrub(trial.source().user())));
        out.println(
            trial.saved() ? "  row:  " + trial.rowText() : "  why:  " + trial.outcome().reason());
      }
    }
    out.printf("%n%-28s %d%n", "cases", trials.size());
    measures().forEach((name, ratio) -> out.printf("%-28s %s%n", name, ratio));
    double[] times = trials.stream().mapToDouble(Trial::millis).sorted().toArray();
    out.printf(
        Locale.ROOT,
        "%-28s median %.1f ms, p95 %.1f ms%n",
        "latency",
        times[times.length / 2],
        times[(int) (times.length * 0.95)]);
  }
}
