package dev.jevmem.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.project.ErrorLog;
import dev.jevmem.project.Project;
import dev.jevmem.tail.LogFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** Opens {@code state.db}: creates it, migrates it, or sets it aside if it is damaged. */
final class StateFile {
  static final String NAME = "state.db";

  /**
   * {@code schema-N.sql} takes a database from version N - 1 to N. A released one never changes.
   */
  private static final int VERSION = 2;

  private final Project project;
  private final Path file;
  private final Path damageNote;

  StateFile(Project project) {
    this.project = project;
    this.file = project.stateFolder().resolve(NAME);
    this.damageNote = project.stateFolder().resolve("state.is-damaged");
  }

  Path path() {
    return file;
  }

  /**
   * Damage can show at any statement, where the file cannot be swapped. The next opening does it.
   */
  private boolean wasFoundDamaged() {
    return Files.exists(damageNote);
  }

  /** Changes when the file is deleted, replaced or found damaged. */
  String identity() {
    return inode() + wasFoundDamaged();
  }

  private String inode() {
    return LogFile.at(file).map(LogFile::inode).orElse("");
  }

  Database open() throws IOException {
    // Two first runs at once would race to switch the journal mode, which does not wait.
    FileMutex lock = FileMutex.acquire(project.createStateFolder().resolve("open.lock"));
    try (lock) {
      boolean emptied =
          Files.exists(file)
              && Files.size(file) == 0
              && Files.exists(file.resolveSibling("capture.lock"));
      if (emptied || wasFoundDamaged()) {
        throw replace();
      }
      try {
        Database database = new Database(file.toString());
        String opened = inode();
        return upToDate(database.onDamage(() -> noteDamage(opened), () -> Soundness.of(file)));
      } catch (Damaged e) {
        throw replace();
      }
    }
  }

  private void noteDamage(String opened) {
    try {
      // A connection can outlive the file's replacement.
      if (opened.equals(inode())) {
        Files.writeString(damageNote, "");
      }
    } catch (IOException cannotWrite) {
      // Nor could a new database be written.
    }
  }

  static Database upToDate(Database database) throws IOException {
    return migrate(database, VERSION);
  }

  static Database migrate(Database database, int version) throws IOException {
    try {
      int found = version(database);
      if (found < 0 || found > 255) {
        throw new Damaged(NAME + " has no version", false);
      } else if (found > VERSION) {
        throw new Failure(".jevmem/" + NAME + " was written by a newer jevmem; upgrade this one");
      } else if (found == 0) {
        database.exists("PRAGMA journal_mode = WAL");
      }
      if (found < version) {
        database.transaction(
            () -> {
              for (int next = found + 1; next <= version; next++) {
                database.script(
                    IOUtils.resourceToString("/dev/jevmem/state/schema-" + next + ".sql", UTF_8));
              }
              database.run("PRAGMA user_version = " + version);
            });
      }
      return database;
    } catch (IOException | Failure e) {
      database.close();
      throw e;
    }
  }

  static int version(Database database) {
    return database.first("PRAGMA user_version", row -> row.getInt(1)).orElse(0);
  }

  private Damaged replace() throws IOException {
    if (Files.exists(file) && file.toFile().getUsableSpace() < Files.size(file) + (1 << 20)) {
      throw new Failure(
          file + " is damaged, and the disk has no room for a new one; free some space");
    }
    // The new file is whole before the old one moves, so that a kill now loses no more.
    Path mended = file.resolveSibling("state.new");
    for (String part : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(Path.of(mended + part));
    }
    List<String> lost;
    try (Database fresh = upToDate(new Database(mended.toString()))) {
      lost = Salvage.copy(file, fresh);
    }
    Path kept = file.resolveSibling("state.damaged-" + System.currentTimeMillis() + ".db");
    for (String part : List.of("", "-wal")) {
      if (Files.exists(Path.of(file + part))) {
        Files.move(Path.of(file + part), Path.of(kept + part));
      }
    }
    Files.deleteIfExists(Path.of(file + "-shm"));
    Files.move(mended, file);
    Files.deleteIfExists(damageNote);
    String news =
        ".jevmem/"
            + NAME
            + " was damaged, and is kept as "
            + kept.getFileName()
            + ". "
            + (lost.isEmpty()
                ? "Nothing was lost; carrying on"
                : "Lost in whole or in part: "
                    + String.join(", ", lost)
                    + "; carrying on from the newest row, and `jevmem observe --replay` takes older turns again");
    ErrorLog.add(project, news);
    return new Damaged(news, true);
  }
}
