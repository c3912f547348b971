package dev.jevmem.transcript;

import dev.jevmem.transcript.claude.ClaudeFormat;
import dev.jevmem.transcript.codex.CodexFormat;
import java.nio.file.Path;
import java.util.List;

/** The log formats that jevmem reads. */
public final class Formats {
  private Formats() {}

  public static List<LogFormat> standard() {
    return at(CodexFormat.defaultHome(), ClaudeFormat.defaultHome());
  }

  public static List<LogFormat> at(Path codexHome, Path claudeHome) {
    return List.of(new CodexFormat(codexHome), new ClaudeFormat(claudeHome));
  }
}
