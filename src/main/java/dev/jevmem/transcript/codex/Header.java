package dev.jevmem.transcript.codex;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * What the first record of a log says about all of it.
 *
 * @param parent the thread that this one was forked from, or empty
 * @param started in epoch milliseconds
 * @param human false for the logs of subagents and reviews
 */
record Header(
    String thread, String parent, long started, String commit, boolean human, boolean scripted) {

  static Header of(JsonNode meta, long started) {
    JsonNode source = meta.path("source");
    return new Header(
        meta.path("id").asText(""),
        meta.path("forked_from_id").asText(""),
        started,
        meta.path("git").path("commit_hash").asText(""),
        !source.has("subagent") && !source.has("internal"),
        source.asText().equals("exec"));
  }

  /** For a log whose first record is damaged: the file's name ends in the thread id. */
  static Header fromName(String log) {
    return new Header(
        log.replaceFirst("^rollout-[0-9T-]{20}", "").replaceFirst("(_.*)?\\.jsonl$", ""),
        "",
        0,
        "",
        true,
        false);
  }
}
