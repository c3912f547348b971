package dev.jevmem.view;

import dev.jevmem.state.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What the page asks of the stored turns. None that is off the record or rolled back is given. */
record Turns(Database database) {
  private static final String SHOWN = "NOT off_record AND status != 'ROLLED_BACK'";
  private static final double LASTING_MIN = 0.1;
  private static final double SENTENCE_MIN = 0.75;
  // Every time zone's days begin on a quarter of an hour.
  private static final long QUARTER_HOUR = 15 * 60_000;

  /** A turn that was skipped, with the score that spoke most for it. */
  record NearMiss(String turn, String scoreName, double score) {}

  /** The id of the turn that saved each row. */
  Map<String, String> sources() {
    return database
        .list(
            "SELECT row, id FROM turn_rows JOIN turns ON id = turn_rows.turn WHERE saved AND "
                + SHOWN,
            row -> Map.entry(row.getString(1), row.getString(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, next) -> first));
  }

  /**
   * The skips that the decider gave some chance, then those with a sentence that only the first
   * tier liked. Attempts to steer are left out, and so is what the person has already judged.
   */
  List<NearMiss> nearMisses(int most) {
    return database.list(
        """
        SELECT turns.id, value ->> 'name', value ->> 'value',
          max((value ->> 'value') + (value ->> 'setting' != 'sentenceMin')) AS nearness
        FROM turns, json_each(outcome, '$.scores')
        WHERE outcome ->> 'reason' IN ('nothing lasting', 'no sentence looks lasting')
          AND value ->> 'value' >=
            CASE value ->> 'setting' WHEN 'saveMin' THEN ?1 WHEN 'contentMin' THEN ?1 WHEN 'sentenceMin' THEN ?2 END
          AND turns.id NOT IN (SELECT subject FROM labels) AND stage = 'DONE' AND
        """
            + SHOWN
            + " GROUP BY seq ORDER BY nearness DESC, ts DESC LIMIT ?3",
        row -> new NearMiss(row.getString(1), row.getString(2), row.getDouble(3)),
        LASTING_MIN,
        SENTENCE_MIN,
        most);
  }

  /** How many turns were said in each quarter of an hour that had any. */
  List<Map.Entry<Instant, Integer>> counts() {
    return database.list(
        "SELECT ts / ?1 * ?1 AS start, count(*) FROM turns WHERE " + SHOWN + " GROUP BY start",
        row -> Map.entry(Instant.ofEpochMilli(row.getLong(1)), row.getInt(2)),
        QUARTER_HOUR);
  }
}
