package dev.jevmem.transcript;

import dev.jevmem.transcript.claude.ClaudeFormat;
import dev.jevmem.transcript.codex.CodexFormat;
import java.util.List;

/** The log formats that jevmem reads. */
public final class Formats {
  private Formats() {}

  public static List<LogFormat> standard() {
    return List.of(
        new CodexFormat(CodexFormat.defaultHome()), new ClaudeFormat(ClaudeFormat.defaultHome()));
  }
}
