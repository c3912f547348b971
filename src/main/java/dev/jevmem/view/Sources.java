package dev.jevmem.view;

import dev.jevmem.state.Journal;
import dev.jevmem.transcript.Turn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gathers the exchanges for a page. The more there are, the shorter each is cut. */
final class Sources {
  private static final int PAGE_CHARS = 8_000_000;
  private static final int SHORTEST = 300;
  private static final int LONGEST = 8_000;
  private static final int SHORT_MESSAGE = 40;

  private final Journal journal;
  private final int most;
  private final List<Overview.Source> gathered = new ArrayList<>();
  private final Map<Overview.Source, Integer> places = new HashMap<>();

  Sources(Journal journal, int expected) {
    this.journal = journal;
    this.most = Math.max(SHORTEST, Math.min(LONGEST, PAGE_CHARS / 2 / Math.max(1, expected)));
  }

  /** Adds a turn, cut around the words of a row, and gives its place. */
  int add(Journal.Entry entry, String words) {
    Turn turn = entry.turn();
    String reply = Objects.requireNonNullElse(turn.assistant(), "");
    // "Yes" or "the second one" means nothing without the reply before it.
    boolean leansOnPrevious =
        Excerpt.find(turn.user(), words) < 0
            && (turn.user().length() < SHORT_MESSAGE || Excerpt.find(reply, words) < 0);
    String before = leansOnPrevious ? journal.exchange(turn).previous() : "";
    Turn shown = turn.mapText(text -> Excerpt.around(text, words, most));
    String previous = Excerpt.aroundOrEnd(before, words, most);
    Overview.Source source =
        new Overview.Source(
            turn.id(),
            turn.ts().toEpochMilli(),
            turn.origin().tool(),
            previous,
            shown.user(),
            shown.answers(),
            Objects.requireNonNullElse(shown.assistant(), ""),
            !shown.equals(turn),
            entry.outcome().decider(),
            entry.outcome().scores());
    return places.computeIfAbsent(
        source,
        first -> {
          gathered.add(first);
          return gathered.size() - 1;
        });
  }

  List<Overview.Source> all() {
    return gathered;
  }
}
