package dev.jevmem.setup;

import dev.jevmem.base.UserFolders;
import dev.jevmem.project.Project;
import dev.jevmem.transcript.claude.ClaudeFormat;
import dev.jevmem.transcript.codex.CodexFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** An agent that jevmem can be set up for. */
public enum Tool {
  CLAUDE("claude", ".claude", "CLAUDE.md"),
  CODEX("codex", ".codex", "AGENTS.md"),
  CURSOR("cursor", ".cursor", ".cursorrules"),
  CLAUDE_DESKTOP("claude-desktop", "", "");

  private final String label;
  private final String folder;
  private final String file;

  Tool(String label, String folder, String file) {
    this.label = label;
    this.folder = folder;
    this.file = file;
  }

  public String label() {
    return label;
  }

  /**
   * The tools that the project or the person shows signs of; Claude Code and Codex if there are
   * none.
   */
  public static Set<Tool> detect(Project project) {
    Set<Tool> found = new TreeSet<>();
    for (Tool tool : List.of(CLAUDE, CODEX, CURSOR)) {
      Path home =
          tool == CLAUDE
              ? ClaudeFormat.defaultHome()
              : tool == CODEX ? CodexFormat.defaultHome() : UserFolders.home().resolve(tool.folder);
      if (Stream.of(project.root().resolve(tool.folder), project.root().resolve(tool.file), home)
          .anyMatch(Files::exists)) {
        found.add(tool);
      }
    }
    return found.isEmpty() ? new TreeSet<>(List.of(CLAUDE, CODEX)) : found;
  }
}
