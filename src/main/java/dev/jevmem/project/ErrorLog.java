package dev.jevmem.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Times;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;

/** Where hooks and the daemon, which must stay silent, record their failures for {@code doctor}. */
public final class ErrorLog {
  private static final int MAX_BYTES = 256 << 10;

  private ErrorLog() {}

  public static Path path(Project project) {
    return project.stateFolder().resolve("errors.log");
  }

  /** The message must have been scrubbed. */
  public static void add(Project project, String message) {
    try {
      project.createStateFolder();
      Path file = path(project);
      if (file.toFile().length() > MAX_BYTES) {
        Files.move(
            file, file.resolveSibling("errors.old.log"), StandardCopyOption.REPLACE_EXISTING);
      }
      Files.writeString(
          file,
          Times.format(Times.now()) + " " + message + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException | Failure nowhereToWrite) {
      // Doctor finds an unwritable state folder by itself.
    }
  }

  public static List<String> since(Project project, Instant time) throws IOException {
    String from = Times.format(time);
    return new String(AtomicFiles.readOrEmpty(path(project)), UTF_8)
        .lines()
        .filter(line -> line.compareTo(from) >= 0)
        .toList();
  }
}
