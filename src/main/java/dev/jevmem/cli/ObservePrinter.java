package dev.jevmem.cli;

import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.capture.Result;
import dev.jevmem.memory.Row;
import dev.jevmem.observe.Progress;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.state.Outcome;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/** Prints an observer's work: rows on stdout; progress, warnings and the summary on stderr. */
final class ObservePrinter implements Progress {
  private final PrintWriter out;
  private final PrintWriter err;
  private final ProgressBar bar;
  private final boolean json;
  private final boolean dryRun;
  private final @Nullable Project followed;
  private final long started = System.currentTimeMillis();
  private boolean following;
  private int logs;
  private int turns;
  private int saved;
  private int superseded;

  /** {@code followed} is null for a run that ends when it has caught up. */
  ObservePrinter(
      PrintWriter out, PrintWriter err, boolean json, boolean dryRun, @Nullable Project followed) {
    this.out = out;
    this.err = err;
    this.bar = new ProgressBar(err);
    this.json = json;
    this.dryRun = dryRun;
    this.followed = followed;
  }

  @Override
  public void took(Result result) {
    Outcome outcome = result.outcome();
    turns++;
    saved += outcome.saved().size();
    superseded += outcome.saved().stream().mapToInt(row -> row.supersedes().size()).sum();
    if (json) {
      bar.clear();
      out.println(Json.write(Shapes.json(result.turn(), result.status(), outcome)));
      return;
    }
    List<Row> before = result.undone().saved().stream().map(Outcome.Saved::row).toList();
    List<Row> after = outcome.saved().stream().map(Outcome.Saved::row).toList();
    before.stream()
        .filter(row -> after.stream().noneMatch(same -> same.text().equals(row.text())))
        .forEach(row -> line("withdrawn", row));
    after.stream()
        .filter(row -> before.stream().noneMatch(same -> same.text().equals(row.text())))
        .forEach(row -> line("saved", row));
    result.touched().forEach(row -> line(row.retired() ? "retired" : "superseded", row));
  }

  private void line(String verb, Row row) {
    bar.clear();
    out.printf(
        "%-10s %s  %s%n",
        verb,
        row.id(),
        Shapes.text(row)
            .replaceFirst(
                "^\\[(superseded|retired)]",
                Matcher.quoteReplacement("[" + row.originalKind() + "]")));
  }

  @Override
  public void warn(String message) {
    bar.clear();
    err.println("warning: " + Scrubber.scrub(message));
  }

  @Override
  public void step(String unit, int done, int total) {
    logs = unit.equals("logs") ? done : logs;
    if (!following) {
      bar.show(unit, done, total);
    }
  }

  @Override
  public void leftOlder(Instant horizon, int olderLogs, long bytes, int olderTurns) {
    bar.clear();
    List<String> more = new ArrayList<>();
    if (olderLogs > 0) {
      more.add(
          count(olderLogs, "older log") + " (" + FileUtils.byteCountToDisplaySize(bytes) + ")");
    }
    if (olderTurns > 0) {
      more.add(count(olderTurns, "older turn"));
    }
    err.println(
        "starting at "
            + Times.format(horizon)
            + "; --replay would also read "
            + String.join(" and ", more));
  }

  @Override
  public void caughtUp() {
    bar.clear();
    err.printf(
        Locale.ROOT,
        "%s from %s in %.1f s: %s saved, %d superseded%s%n",
        count(turns, "new turn"),
        count(logs, "log"),
        (System.currentTimeMillis() - started) / 1000.0,
        count(saved, "row"),
        superseded,
        dryRun ? " (dry run: nothing was written)" : "");
    if (followed != null) {
      err.println("watching for turns in " + followed.root() + "; Ctrl-C stops");
    }
    following = true;
  }

  private static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
