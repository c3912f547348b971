package dev.jevmem.context;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;
import dev.jevmem.sieve.Sieve;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The hooks that keep one conversation's context small, each behind its switch. */
public final class ContextHooks {
  private static final String AFTER_COMPACTION =
      "[jevmem: this conversation was compacted. Tool output that was set aside is in the drawer, word for word: use context_recall, or `jevmem drawer search QUERY`. For what was said earlier, use history_search, or `jevmem history QUERY`.]";

  private final Session session;
  private final JsonNode event;
  private final String wishes;

  /** {@code wishes} are the agent's own {@link Switch#wishes}. */
  public ContextHooks(Project project, Config config, JsonNode event, String wishes) {
    this.session = new Session(project, config, event.path("session_id").asText(""));
    this.event = event;
    this.wishes = wishes;
  }

  /** For a daemon's start: applies the drawer's limits, and loads what the hooks will need. */
  public static void warmUp(Project project, Config config) throws IOException {
    Drawer.openIfThere(project, config).close();
    Sieve.noise(List.of("test a::b ... ok"), Sieve.terms(Scrubber.scrub("Fix parse_date")));
  }

  private boolean isOn(Switch which) {
    return which.isOn(session.config(), wishes);
  }

  /** Whatever the switches say, since {@code run} needs the task's terms too. */
  public void notePrompt(String prompt) throws IOException {
    if (!session.id().isEmpty()) {
      session.notePrompt(prompt);
    }
  }

  /** What a session's start is to add to the context; often nothing. */
  public String startNote() {
    return event.path("source").asText("").equals("compact") && isOn(Switch.COMPACT)
        ? AFTER_COMPACTION
        : "";
  }

  /** A shorter response for the tool that has just run. */
  public Optional<JsonNode> toolOutput() throws IOException {
    String tool = event.path("tool_name").asText("");
    if (event.path("tool_response") instanceof ObjectNode response) {
      if (tool.equals("Bash") && isOn(Switch.SIEVE)) {
        return BashOutput.sieved(session, event.path("tool_input"), response);
      } else if (tool.equals("Read") && isOn(Switch.DEDUPE)) {
        return RepeatedRead.folded(session, event, response);
      }
    }
    return Optional.empty();
  }

  /** Gets ready for a compaction to come. Codex's cannot be replaced, and only it has turn ids. */
  public void lookAhead(ScrubbedAhead scrubbed) {
    if (isOn(Switch.COMPACT) && !event.has("turn_id")) {
      scrubbed.follow(Path.of(event.path("transcript_path").asText("")), session.config());
    }
  }

  /** For the mod: the labels by call. With none, it leaves the compaction to Claude Code. */
  public Map<String, String> compact(ScrubbedAhead scrubbed) throws IOException {
    return isOn(Switch.COMPACT) ? Compaction.labels(session, event, scrubbed) : Map.of();
  }

  /** For the mod: the share of the context at which it is to start by itself, or 0 for never. */
  public double compactAt() {
    return isOn(Switch.COMPACT) ? session.config().number("/context/compactAt") : 0;
  }
}
