package dev.jevmem.transcript;

/**
 * Where a turn was said.
 *
 * @param parent the thread that this one was forked from, or empty
 * @param log names the log, and sorts a thread's logs oldest first
 * @param ordinal the message's place in the thread, or -1 where the log gives none
 * @param folder the working folder, or empty where the log gives none
 * @param commit the commit that the conversation started on, or empty
 * @param scripted whether a script ran the agent, as with {@code codex exec}
 * @param echo equal for a message and its copy where their ids cannot be; else empty
 * @param maybeCopy whether this may be a copy of a message in a log that could not be found
 */
public record Origin(
    String tool,
    String thread,
    String parent,
    String log,
    long ordinal,
    String folder,
    String commit,
    boolean scripted,
    String echo,
    boolean maybeCopy) {

  public Origin withoutEcho() {
    return new Origin(tool, thread, parent, log, ordinal, folder, commit, scripted, "", false);
  }

  /** For a turn that comes from no log. */
  public static Origin direct(String tool, String thread) {
    return new Origin(tool, thread, "", "", -1, "", "", false, "", false);
  }
}
