package dev.jevmem.feedback;

import dev.jevmem.base.Times;
import dev.jevmem.state.Calls;
import dev.jevmem.state.Database;
import dev.jevmem.state.Journal;
import dev.jevmem.state.Labels;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How much has been decided, by whom, how fast and at what cost. */
public record Figures(
    int turns,
    int saves,
    int rows,
    Map<String, Integer> deciders,
    double p50Ms,
    double p95Ms,
    int calls,
    int failedCalls,
    int cacheHits,
    double callP50Ms,
    double callP95Ms,
    Map<String, Double> usdByDay,
    Map<String, Integer> labels,
    @Nullable String lastFit) {
  private static final int DAYS = 14;

  public static Figures of(Database database) {
    List<Journal.Summary> turns = new Journal(database).summaries();
    List<Calls.Call> calls = new Calls(database).all();
    Labels labels = new Labels(database);
    double[] times =
        turns.stream()
            .filter(turn -> !turn.decider().isEmpty())
            .mapToDouble(Journal.Summary::millis)
            .sorted()
            .toArray();
    double[] callTimes =
        calls.stream()
            .filter(call -> !call.cached() && call.error().isEmpty())
            .mapToDouble(Calls.Call::millis)
            .sorted()
            .toArray();
    TreeMap<String, Double> costs = new TreeMap<>();
    calls.forEach(
        call -> costs.merge(Times.format(call.ts()).substring(0, 10), call.usd(), Double::sum));
    while (costs.size() > DAYS) {
      costs.pollFirstEntry();
    }
    return new Figures(
        turns.size(),
        (int) turns.stream().filter(turn -> turn.rows() > 0).count(),
        turns.stream().mapToInt(Journal.Summary::rows).sum(),
        counts(
            turns.stream()
                .map(turn -> turn.decider().replaceFirst(" \\(.*", ""))
                .filter(name -> !name.isEmpty())),
        percentile(times, 0.5),
        percentile(times, 0.95),
        calls.size(),
        (int) calls.stream().filter(call -> !call.error().isEmpty()).count(),
        (int) calls.stream().filter(Calls.Call::cached).count(),
        percentile(callTimes, 0.5),
        percentile(callTimes, 0.95),
        costs,
        counts(labels.all().stream().map(Labels.Label::command)),
        labels
            .lastFit()
            .map(
                fit ->
                    Times.format(fit.at())
                        + ", "
                        + fit.labels()
                        + " labels, errors "
                        + fit.errorsBefore()
                        + " → "
                        + fit.errorsAfter()
                        + (labels.taste().isEmpty()
                            ? "; it was for an older model, so run `jevmem fit`"
                            : ""))
            .orElse(null));
  }

  private static Map<String, Integer> counts(Stream<String> names) {
    return names.collect(Collectors.toMap(name -> name, name -> 1, Integer::sum, TreeMap::new));
  }

  private static double percentile(double[] sorted, double share) {
    return sorted.length == 0 ? 0 : sorted[(int) (sorted.length * share)];
  }

  public String text() {
    return String.format(
        Locale.ROOT,
        """
        turns         %d
        saves         %d turns, %d rows
        decided by    %s
        decision      p50 %.1f ms, p95 %.1f ms
        remote calls  %d, %d failed, %d cache hits; p50 %.0f ms, p95 %.0f ms
        cost by day   %s
        labels        %s
        last fit      %s\
        """,
        turns,
        saves,
        rows,
        listed(deciders, "%s %d"),
        p50Ms,
        p95Ms,
        calls,
        failedCalls,
        cacheHits,
        callP50Ms,
        callP95Ms,
        listed(usdByDay, "%s $%.6f"),
        listed(labels, "%s %d"),
        Objects.requireNonNullElse(lastFit, "never"));
  }

  private static String listed(Map<String, ?> values, String format) {
    return values.isEmpty()
        ? "none"
        : values.entrySet().stream()
            .map(entry -> String.format(Locale.ROOT, format, entry.getKey(), entry.getValue()))
            .collect(Collectors.joining(", "));
  }
}
