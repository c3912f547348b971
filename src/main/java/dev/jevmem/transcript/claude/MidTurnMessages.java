package dev.jevmem.transcript.claude;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Messages typed while Claude works. A log reports each as queue rows, as an attachment, or both.
 */
final class MidTurnMessages {
  private final Deque<Queued> queue = new ArrayDeque<>();
  private final Map<String, Integer> absorbed = new HashMap<>();
  private final Map<String, Integer> attached = new HashMap<>();

  private record Queued(String text, Instant ts) {}

  /** {@code nth} counts the messages with this text in the turn. */
  record Typed(String text, Instant ts, int nth) {}

  Optional<Typed> queueOperation(JsonNode row, Instant now) {
    String operation = row.path("operation").asText("");
    String text = TypedText.of(row.path("content"));
    if (operation.equals("enqueue")) {
      queue.add(new Queued(text, now));
      return Optional.empty();
    }
    Queued left =
        queue.stream()
            .filter(queued -> !row.has("content") || queued.text.equals(text))
            .findFirst()
            .orElse(new Queued(text, now));
    queue.remove(left);
    return row.path("reason").asText("").equals("absorbed_mid_turn")
        ? firstReport(left, absorbed, attached)
        : Optional.empty();
  }

  Optional<Typed> attachment(JsonNode attachment, Instant now) {
    boolean typed =
        attachment.path("type").asText("").equals("queued_command")
            && attachment.path("commandMode").asText("prompt").equals("prompt");
    return typed
        ? firstReport(new Queued(TypedText.of(attachment.path("prompt")), now), attached, absorbed)
        : Optional.empty();
  }

  private static Optional<Typed> firstReport(
      Queued message, Map<String, Integer> thisWay, Map<String, Integer> otherWay) {
    int nth = thisWay.merge(message.text, 1, Integer::sum);
    return !message.text.isBlank() && nth > otherWay.getOrDefault(message.text, 0)
        ? Optional.of(new Typed(message.text, message.ts, nth))
        : Optional.empty();
  }
}
