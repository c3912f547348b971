package dev.jevmem.decide;

/** What the decider reads: a message, the reply to it, and the reply before it. All scrubbed. */
public record Exchange(String user, String reply, String previous) {

  /** Which of the three texts. The order is that of the encoder's input. */
  public enum Source {
    USER,
    PREVIOUS,
    REPLY
  }

  /** From 0 for a short, tidy exchange to 1 for a working turn with its long replies. */
  public double bulk() {
    return Math.max(
        0, Math.min(1, (user.length() + reply.length() + previous.length() - 300) / 600.0));
  }

  public String text(Source source) {
    return switch (source) {
      case USER -> user;
      case PREVIOUS -> previous;
      case REPLY -> reply;
    };
  }
}
