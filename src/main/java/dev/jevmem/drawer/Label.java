package dev.jevmem.drawer;

/** The one line that stands where text was set aside. */
public record Label(String id, Range lines, String what) {
  public static final String START = "[jevmem: ";

  /** For the further labels in an output. */
  public String brief() {
    return facts() + "]";
  }

  /** Also says how to get the text back. */
  public String full() {
    return facts()
        + "; read with context_recall or `jevmem drawer show "
        + id
        + " --lines "
        + lines
        + "`]";
  }

  private String facts() {
    int count = lines.to() - lines.from() + 1;
    return START
        + count
        + (count == 1 ? " line" : " lines")
        + " set aside ("
        + what
        + "); id "
        + id
        + ", lines "
        + lines;
  }
}
