package dev.jevmem.transcript;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An agent's turn that has not ended: one human message or, with steering, several. */
public final class OpenTurn {
  private final List<Message> messages = new ArrayList<>();

  /** A human message, and what has come since. */
  public static final class Message {
    private final String id;
    private final Instant ts;
    private final String text;
    private final List<Turn.Answer> answers = new ArrayList<>();
    private final Supplier<Origin> origin;
    private @Nullable String reply;
    private boolean replyIsFinal;

    /** The origin is asked for late, because some logs name the folder after the message. */
    public Message(String id, Instant ts, String text, Supplier<Origin> origin) {
      this.id = id;
      this.ts = ts;
      this.text = text;
      this.origin = origin;
    }
  }

  public void add(Message message) {
    // What the agent said on its way is no answer once the person has spoken again.
    last().filter(before -> !before.replyIsFinal).ifPresent(before -> before.reply = null);
    messages.add(message);
  }

  public void addAnswers(List<Turn.Answer> answers) {
    last().ifPresent(message -> message.answers.addAll(answers));
  }

  /** {@code isFinal} is false where the log does not tell answers from remarks along the way. */
  public void reply(String text, boolean isFinal) {
    if (!text.isBlank()) {
      last()
          .ifPresent(
              message -> {
                message.reply = text;
                message.replyIsFinal = isFinal;
              });
    }
  }

  public boolean isEmpty() {
    return messages.isEmpty();
  }

  public boolean isAnswered() {
    return last().filter(message -> message.reply != null).isPresent();
  }

  /** The turn as it stands. One with no answer counts as aborted. */
  public List<Turn> turns(boolean aborted, boolean provisional) {
    Turn.Status status = aborted || !isAnswered() ? Turn.Status.ABORTED : Turn.Status.COMPLETE;
    List<Turn> turns = new ArrayList<>();
    boolean secret = false;
    for (Message m : messages) {
      // The answer to a later message covers the earlier ones too.
      secret |= Turn.isOffTheRecord(m.text);
      turns.add(
          new Turn(
              m.id,
              m.ts,
              m.text,
              secret ? null : m.reply,
              List.copyOf(m.answers),
              status,
              provisional,
              m.origin.get()));
    }
    return turns;
  }

  private Optional<Message> last() {
    return messages.isEmpty() ? Optional.empty() : Optional.of(messages.get(messages.size() - 1));
  }
}
