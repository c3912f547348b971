package dev.jevmem.context;

import dev.jevmem.base.Texts;
import dev.jevmem.base.Times;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Conversation;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.sieve.Sieve;
import dev.jevmem.state.Pauses;
import dev.jevmem.state.State;
import dev.jevmem.transcript.Turn;
import dev.jevmem.transcript.claude.TypedText;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** One conversation with an agent: what it is about, and whether its output may be stored. */
record Session(Project project, Config config, String id) {
  private static final String OFF_THE_RECORD = "#nomem";
  private static final int PROMPT_CHARACTERS = 4000;

  /** A prompt with no terms, such as "go on", continues the task before it. */
  void notePrompt(String prompt) throws IOException {
    Conversation conversation = new Conversation(project, id);
    if (Turn.isOffTheRecord(prompt)) {
      conversation.setTask(List.of(OFF_THE_RECORD));
      return;
    } else if (TypedText.of(prompt).isEmpty()) {
      return;
    }
    // More is scrubbed than is used, since a cut could leave a part of a secret that no rule knows.
    String task =
        Texts.head(Scrubber.scrub(Texts.head(prompt, 4 * PROMPT_CHARACTERS)), PROMPT_CHARACTERS);
    Set<String> terms = Sieve.terms(task.replace(Scrubber.MARK, " "));
    if (!terms.isEmpty() && !wasPausedSince(Times.now())) {
      conversation.setTask(List.copyOf(terms));
    } else if (conversation.task().contains(OFF_THE_RECORD)) {
      conversation.setTask(List.of());
    }
  }

  /** The terms of the person's task and of the command. */
  Set<String> terms(String command) throws IOException {
    Set<String> terms = new HashSet<>(Sieve.terms(command));
    terms.addAll(task());
    return terms;
  }

  private List<String> task() throws IOException {
    return id.isEmpty() ? List.of() : new Conversation(project, id).task();
  }

  /** For output of the turn that is under way. */
  boolean mayStore() throws IOException {
    return config.enabled() && !task().contains(OFF_THE_RECORD) && !wasPausedSince(Times.now());
  }

  boolean wasPausedSince(Instant time) throws IOException {
    if (!State.exists(project)) {
      return false;
    }
    try (State state = State.open(project)) {
      return new Pauses(state.database()).anySince(time);
    }
  }

  void save(List<Drawer.Entry> entries) throws IOException {
    try (Drawer drawer = Drawer.open(project, config)) {
      drawer.save(entries);
    }
  }
}
