package dev.jevmem.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Encodings;
import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.project.Config;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import dev.jevmem.tail.LogFile;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** JEVMEM.md on disk. It is changed under a lock, from its current bytes, by a rename. */
public final class MemoryFile implements Memory {
  private static final int MAX_MEBIBYTES = 64;
  private static final int MAX_LINE_BYTES = 4 << 20;
  private static final int MAX_LINES = 1_000_000;
  private static final long SAVE_MILLIS = 500;
  private static final long GIT_MILLIS = 3000;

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
    return parse(bytes(path()));
  }

  @Override
  public Document readForChange() throws IOException {
    Document document = parse(bytesAtRest(path()));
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
        byte[] before = bytesAtRest(path);
        Document document = parse(before);
        requireSettled(document);
        document.dropTwins();
        change.accept(document);
        Charset charset = Encodings.of(before);
        byte[] after = recode(document.bytes(), UTF_8, charset);
        if (Arrays.equals(before, after)
            || (!isGitAtWork()
                && AtomicFiles.replace(path, before, after)
                && outlastsGit(path, after))) {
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

  /** Git may have found the file unchanged just before the write, and be about to replace it. */
  private boolean outlastsGit(Path path, byte[] written) throws IOException {
    return !isGitAtWork() || Arrays.equals(written, bytesAtRest(path));
  }

  private boolean isGitAtWork() {
    return Git.indexLock(project.root()).filter(lock -> isFresh(lock, GIT_MILLIS)).isPresent();
  }

  /**
   * Git and some editors first remove or empty the file, which is no sign that its rows have gone.
   */
  private byte[] bytesAtRest(Path path) throws IOException {
    while (true) {
      byte[] bytes = bytes(path);
      // A save that is under way has written whole buffers.
      boolean halfSaved =
          bytes.length % 512 == 0
              && (bytes.length == 0 || bytes[bytes.length - 1] != '\n')
              && isFresh(path, SAVE_MILLIS);
      if (!halfSaved && !isGitAtWork() && path.toFile().length() == bytes.length) {
        return bytes;
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  private static boolean isFresh(Path file, long millis) {
    return Math.abs(System.currentTimeMillis() - file.toFile().lastModified()) < millis;
  }

  private static byte[] bytes(Path path) throws IOException {
    return AtomicFiles.readOrEmpty(path, MAX_MEBIBYTES, "move old rows out of it");
  }

  private static byte[] recode(byte[] bytes, Charset from, Charset to) {
    return from.equals(to) ? bytes : new String(bytes, from).getBytes(to);
  }

  private Document parse(byte[] saved) {
    byte[] bytes = recode(saved, Encodings.of(saved), UTF_8);
    if (bytes.length > 3 && (bytes[0] == 0 || bytes[1] == 0 || bytes[2] == 0 || bytes[3] == 0)) {
      throw new Failure(name + " is not UTF-8 (it starts with NUL bytes); save it as UTF-8");
    }
    for (int at = 0, start = 0, line = 1; at < bytes.length; at++) {
      if (line > MAX_LINES) {
        throw new Failure(name + " has over a million lines; move old rows out of it");
      } else if (at - start > MAX_LINE_BYTES) {
        throw new Failure(
            name + " line " + line + " is longer than 4 MiB; move its content to another file");
      } else if (bytes[at] == '\n') {
        start = at + 1;
        line++;
      }
    }
    return new Document(bytes);
  }
}
