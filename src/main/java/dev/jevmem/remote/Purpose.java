package dev.jevmem.remote;

import dev.jevmem.project.Project;
import java.util.Locale;

/** What text may leave the machine for. Each needs its own consent. */
public enum Purpose {
  DECIDE(
      "each of your messages in this project, the agent's reply and the reply before it, up to 25 related rows, and the lines that `admit` or the line writer need judged"),
  WRITE("each exchange that yields a row: your message, the agent's reply and the reply before it"),
  HISTORY(
      "your history searches, each with a passage of up to 700 characters from the 12 best matches");

  private final String sends;

  Purpose(String sends) {
    this.sends = sends;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** What the person is told before they agree. */
  public String notice(Project project, String url) {
    return "For the project in "
        + project.root()
        + ", jevmem will send "
        + sends
        + " to "
        + url
        + (url.startsWith("http:") ? ", unencrypted" : "")
        + ".\nKnown kinds of secret, email addresses and card numbers are removed first; names, paths and code are not. What the service keeps is up to the service.";
  }
}
