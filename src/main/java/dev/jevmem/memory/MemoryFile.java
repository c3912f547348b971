package dev.jevmem.memory;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.project.Config;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import dev.jevmem.tail.LogFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;

/** JEVMEM.md on disk. It is changed under a lock, from its current bytes, by a rename. */
public final class MemoryFile implements Memory {
  private static final int MAX_BYTES = 64 << 20;

  private final Project project;
  private final String name;

  public MemoryFile(Project project, Config config) {
    this.project = project;
    this.name = config.memoryFile();
  }

  public Path path() {
    return project.inside(name);
  }

  /** Differs whenever the content may have. */
  public String stamp() {
    return LogFile.at(path()).map(LogFile::stamp).orElse("");
  }

  @Override
  public Document read() throws IOException {
    return new Document(bytes(path()));
  }

  @Override
  public Document readForChange() throws IOException {
    Document document = read();
    requireSettled(document);
    return document;
  }

  @Override
  public void update(Consumer<Document> change) throws IOException {
    FileMutex lock = FileMutex.acquire(project.createStateFolder().resolve("memory.lock"));
    try (lock) {
      // Editors and git take no lock, so start again if one of them gets in between.
      while (true) {
        Path path = path();
        byte[] before = bytes(path);
        Document document = new Document(before);
        requireSettled(document);
        document.dropTwins();
        change.accept(document);
        byte[] after = document.bytes();
        if (Arrays.equals(before, after) || AtomicFiles.replace(path, before, after)) {
          return;
        }
      }
    }
  }

  private void requireSettled(Document document) {
    if (document.conflictLine().isPresent()) {
      throw new Failure(
          name
              + " has merge-conflict markers at line "
              + document.conflictLine().getAsInt()
              + "; nothing is written until you resolve them");
    }
    if (Git.isMidOperation(project.root())) {
      throw new Failure(
          "a git merge or rebase is under way; "
              + name
              + " is not written until you finish or abort it");
    }
  }

  private byte[] bytes(Path path) throws IOException {
    if (path.toFile().length() > MAX_BYTES) {
      throw new Failure(name + " is larger than 64 MiB; move old rows out of it");
    }
    byte[] bytes = AtomicFiles.readOrEmpty(path);
    if (bytes.length > 3 && (bytes[0] == 0 || bytes[1] == 0 || bytes[2] == 0 || bytes[3] == 0)) {
      throw new Failure(name + " is not UTF-8 (it looks like UTF-16); save it as UTF-8");
    }
    return bytes;
  }
}
