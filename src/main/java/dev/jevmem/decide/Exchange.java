package dev.jevmem.decide;

/** What the decider reads: a message, the reply to it, and the reply before it. All scrubbed. */
public record Exchange(String user, String reply, String previous) {

  /** Which of the three texts. The order is that of the encoder's input. */
  public enum Source {
    USER,
    PREVIOUS,
    REPLY
  }

  public String text(Source source) {
    return switch (source) {
      case USER -> user;
      case PREVIOUS -> previous;
      case REPLY -> reply;
    };
  }
}
