package dev.jevmem.recall;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Ids;
import dev.jevmem.memory.Row;
import dev.jevmem.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The rows that one conversation has been shown, and the terms of its task. They are in files, so
 * that a prompt never waits for the database.
 */
public final class Conversation {
  private static final Duration KEPT = Duration.ofDays(30);

  private final Project project;
  private final Path file;
  private final Set<String> shown;

  public Conversation(Project project, String id) throws IOException {
    this.project = project;
    file = project.stateFolder().resolve("shown").resolve(Ids.of(16, id));
    shown = new HashSet<>(new String(AtomicFiles.readOrEmpty(file), UTF_8).lines().toList());
  }

  public boolean hasSeen(Row row) {
    return shown.contains(key(row));
  }

  public void saw(List<Row> rows) throws IOException {
    createFolder();
    Files.write(
        file,
        rows.stream().map(Conversation::key).toList(),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND,
        LinkOption.NOFOLLOW_LINKS);
  }

  /** After a compaction the agent may have lost any of them. */
  public void forget() throws IOException {
    shown.clear();
    Files.deleteIfExists(file);
  }

  public List<String> task() throws IOException {
    return new String(AtomicFiles.readOrEmpty(taskFile()), UTF_8).lines().toList();
  }

  /** The terms must have been scrubbed. */
  public void setTask(List<String> terms) throws IOException {
    createFolder();
    Files.write(
        taskFile(),
        String.join("\n", terms).getBytes(UTF_8),
        StandardOpenOption.CREATE,
        StandardOpenOption.TRUNCATE_EXISTING,
        LinkOption.NOFOLLOW_LINKS);
  }

  private void createFolder() throws IOException {
    Files.createDirectories(project.createStateFolder().resolve("shown"));
  }

  private Path taskFile() {
    return file.resolveSibling(file.getFileName() + ".task");
  }

  /** A row that has been edited is news again. */
  private static String key(Row row) {
    return Ids.of(10, row.id(), row.text());
  }

  public static void dropOld(Project project) throws IOException {
    File[] old =
        project
            .stateFolder()
            .resolve("shown")
            .toFile()
            .listFiles(file -> file.lastModified() < System.currentTimeMillis() - KEPT.toMillis());
    for (File file : old == null ? new File[0] : old) {
      Files.deleteIfExists(file.toPath());
    }
  }
}
