package dev.jevmem.transcript.codex;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Recognises the parent's messages at the start of a fork's log. */
final class CopiedHistory {
  /** A copy is written in one go, so a message this long after the fork began can be new. */
  private static final long COPYING_MILLIS = 1000;

  private final long forkedAt;
  private final boolean parentFound;
  private final List<Lineage.Spoken> unmatched = new ArrayList<>();
  private boolean over;

  CopiedHistory(long forkedAt, Optional<List<Lineage.Spoken>> parent) {
    this.forkedAt = forkedAt;
    this.parentFound = parent.isPresent();
    parent.ifPresent(
        messages -> messages.stream().filter(m -> m.ts() <= forkedAt).forEach(unmatched::add));
  }

  static CopiedHistory none() {
    return new CopiedHistory(0, Optional.of(List.of()));
  }

  boolean isParentMissing() {
    return !parentFound;
  }

  /** Whether more copies may follow. */
  boolean isOpen() {
    return !over && !unmatched.isEmpty();
  }

  /**
   * The parent's message that this one copies. A lasting id decides; without one, the text does.
   */
  Optional<Lineage.Spoken> original(Lineage.Spoken message, boolean hasLastingId) {
    for (int i = 0; !over && i < unmatched.size(); i++) {
      Lineage.Spoken candidate = unmatched.get(i);
      if (hasLastingId
          ? candidate.id().equals(message.id())
          : candidate.textHash().equals(message.textHash())) {
        unmatched.subList(0, i + 1).clear();
        return Optional.of(candidate);
      }
    }
    // An early stranger is a rolled-back turn that the parent has since lost in a migration.
    over |= message.ts() > forkedAt + COPYING_MILLIS;
    return Optional.empty();
  }
}
