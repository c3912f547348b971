package dev.jevmem.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.jevmem.decide.Score;
import dev.jevmem.transcript.Turn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the page shows, as its script reads it. Times are epoch milliseconds.
 *
 * @param conflictLine the first merge-conflict marker in the file, or 0
 * @param unchecked how many live rows the encoder has yet to check for steering
 */
public record Overview(
    String project,
    String file,
    long written,
    int conflictLine,
    int unchecked,
    List<Item> rows,
    List<Miss> misses,
    List<Source> sources,
    List<Day> days) {

  /**
   * A row or a hand-written bullet.
   *
   * @param kind the one that it had while it was live
   * @param state live, superseded or retired
   * @param ts 0 if the row does not tell; so is {@code retired}
   * @param by the id of its successor, which the file may not have
   * @param withheld why agents are not shown it, or empty
   * @param source its place among the sources
   */
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public record Item(
      String id,
      String kind,
      String text,
      String state,
      boolean bullet,
      boolean stale,
      long ts,
      long retired,
      double confidence,
      String by,
      String withheld,
      @Nullable Integer source) {}

  /** A turn that was nearly saved, with its likeliest sentence. */
  public record Miss(String text, String scoreName, double score, int source) {}

  /**
   * A turn, with its texts cut to fit.
   *
   * @param previous the reply before it, where the row's words may have come from there
   * @param cut whether any of the turn's own texts is shorter than it was said
   */
  public record Source(
      String id,
      long ts,
      String tool,
      String previous,
      String user,
      List<Turn.Answer> answers,
      String reply,
      boolean cut,
      String decider,
      List<Score> scores) {}

  /** The turns taken and the rows saved on one local day, counted from 1970. */
  public record Day(long day, int turns, int rows) {}
}
