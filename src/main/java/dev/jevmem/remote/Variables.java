package dev.jevmem.remote;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Encodings;
import dev.jevmem.base.UserFolders;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Keys and addresses, from the environment, else {@code .jevmem/.env}, else {@code ~/.jevmem/env}.
 * The files are never run.
 */
record Variables(Map<String, String> values) {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^\\uFEFF?[ \\t]*(?:export[ \\t]+)?(\\w+)[ \\t]*=[ \\t]*[\"']?([^\\s\"']+)");

  static Variables of(Project project) {
    Map<String, String> values = new HashMap<>();
    Path own = project.stateFolder().resolve(".env");
    read(UserFolders.home().resolve(".jevmem/env"), values);
    // One that came with a clone could hold someone else's key.
    if (Files.exists(own) && !Git.isTracked(own)) {
      read(own, values);
    }
    System.getenv()
        .forEach(
            (name, value) -> {
              if (!value.isBlank()) {
                values.put(name, value.strip());
              }
            });
    return new Variables(values);
  }

  private static void read(Path file, Map<String, String> values) {
    try {
      byte[] bytes = AtomicFiles.readOrEmpty(file, 1, "keep only NAME=value lines in it");
      LINE.matcher(new String(bytes, Encodings.of(bytes)))
          .results()
          .forEach(line -> values.put(line.group(1), line.group(2)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String get(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  @Override
  public String toString() {
    return "variables";
  }
}
