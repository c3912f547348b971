package dev.jevmem.cli;

import dev.jevmem.base.Failure;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;
import dev.jevmem.encoder.Topics;
import dev.jevmem.project.Config;
import dev.jevmem.state.Database;
import java.util.List;

/**
 * Loads what a command will need on a second core, while the first parses the command line. A short
 * command is little but loading.
 */
final class Preload extends Thread {
  private final String command;

  Preload(String[] words) {
    // Only a search needs a model.
    this.command =
        words.length == 0 || List.of(words).contains("--show") || List.of(words).contains("--help")
            ? ""
            : words[0];
  }

  /** Native code that is still loading would crash as the process ends. */
  void finish() {
    try {
      join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void run() {
    try {
      switch (command) {
        case "search", "hunt" -> Encoder.shared().run(Input.prompt(""));
        case "history" -> Topics.shared().ofQuery("a");
        case "list", "catalog", "add", "forget" -> Config.defaults();
        case "observe", "watch", "why", "stats", "log", "view" -> {
          Config.defaults();
          new Database("").close();
        }
        default -> {}
      }
    } catch (Failure e) {
      // The command meets the same fault, and reports it.
    }
  }
}
