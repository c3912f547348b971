package dev.jevmem.transcript;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One human message, and the agent's answer to it.
 *
 * @param id the same wherever and whenever the message is read, copies of its log included
 * @param answers what the person replied to the agent's own questions during the turn
 * @param provisional whether the log had not ended the turn when it was taken
 */
public record Turn(
    String id,
    Instant ts,
    String user,
    @Nullable String assistant,
    List<Answer> answers,
    Status status,
    boolean provisional,
    Origin origin) {
  private static final Pattern OFF_THE_RECORD =
      Pattern.compile("#nomem\\b", Pattern.CASE_INSENSITIVE);

  /** How a turn ended. */
  public enum Status {
    COMPLETE,
    ABORTED,
    ROLLED_BACK;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The person's reply to a question that the agent asked with a form. */
  public record Answer(String question, String answer) {}

  /** Whether the person asked that this text is not remembered. */
  public static boolean isOffTheRecord(String text) {
    return text.indexOf('#') >= 0 && OFF_THE_RECORD.matcher(text).find();
  }

  /** This turn with each of its texts changed. */
  public Turn mapText(UnaryOperator<String> change) {
    return new Turn(
        id,
        ts,
        change.apply(user),
        assistant == null ? null : change.apply(assistant),
        answers.stream()
            .map(a -> new Answer(change.apply(a.question()), change.apply(a.answer())))
            .toList(),
        status,
        provisional,
        origin);
  }

  /** All that is kept of a turn that is off the record. */
  public Turn withoutText() {
    return new Turn(id, ts, "", null, List.of(), status, provisional, origin);
  }
}
