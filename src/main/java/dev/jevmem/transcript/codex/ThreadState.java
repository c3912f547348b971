package dev.jevmem.transcript.codex;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a parser carries from one turn to the next. It is stored in the cursor as JSON. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
final class ThreadState {
  private static final int UNDO_DEPTH = 200;

  @Nullable Header header;
  String folder = "";
  boolean understood;
  boolean parentMissing;
  boolean inReview;

  /** How many turns have started since the review began. */
  int reviewTurns;

  /** The time of the last message, and how many before it had that same time. */
  long lastMessageTime;

  int sameTimeCount;

  /** A hash of all the messages so far. */
  String chain = "";

  /** The ids of the messages in each recent turn, oldest first, for a rollback to count back. */
  List<List<String>> recentTurns = new ArrayList<>();

  ThreadState copy() {
    ThreadState copy = new ThreadState();
    copy.header = header;
    copy.folder = folder;
    copy.inReview = inReview;
    copy.reviewTurns = reviewTurns;
    copy.understood = understood;
    copy.parentMissing = parentMissing;
    copy.lastMessageTime = lastMessageTime;
    copy.sameTimeCount = sameTimeCount;
    copy.chain = chain;
    copy.recentTurns = new ArrayList<>(recentTurns);
    return copy;
  }

  void pushTurn(List<String> ids) {
    recentTurns.add(List.copyOf(ids));
    if (recentTurns.size() > UNDO_DEPTH) {
      recentTurns.remove(0);
    }
  }

  List<String> popTurns(int count) {
    List<List<String>> last =
        recentTurns.subList(
            Math.max(0, recentTurns.size() - Math.max(0, count)), recentTurns.size());
    List<String> ids = last.stream().flatMap(List::stream).toList();
    last.clear();
    return ids;
  }
}
