package dev.jevmem.state;

import dev.jevmem.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A project's private state, in {@code .jevmem/state.db}. All text in it has been scrubbed. */
public final class State implements AutoCloseable {
  private final Database database;
  private final @Nullable StateFile file;
  private final String identity;

  private State(Database database, @Nullable StateFile file) {
    this.database = database;
    this.file = file;
    this.identity = file == null ? "" : file.identity();
  }

  /** Throws {@link Damaged} once if the file had to be replaced, to say what was lost. */
  public static State open(Project project) throws IOException {
    StateFile file = new StateFile(project);
    return new State(file.open(), file);
  }

  /** For commands that only look, and so must not create anything. */
  public static State openIfThere(Project project) throws IOException {
    return exists(project) ? openToRead(project) : scratch();
  }

  /** For searches, which write only what can be made again: in a read-only folder, to a copy. */
  public static State openToRead(Project project) throws IOException {
    Path folder = Files.exists(project.stateFolder()) ? project.stateFolder() : project.root();
    return Files.isWritable(folder) ? open(project) : scratchCopy(project);
  }

  /** An empty state that is thrown away. */
  public static State scratch() throws IOException {
    return new State(StateFile.upToDate(new Database("")), null);
  }

  /** A copy of the project's state that is thrown away. */
  public static State scratchCopy(Project project) throws IOException {
    Database copy = new Database("");
    if (exists(project)) {
      Path file = new StateFile(project).path();
      // Reading needs the log files beside it, unless SQLite is told that nothing can change.
      boolean frozen =
          !Files.isWritable(project.stateFolder()) && !Files.exists(Path.of(file + "-wal"));
      String source = frozen ? file.toUri() + "?immutable=1" : file.toString();
      // The copy reads only, so it could not clear away the log files that reading creates.
      try (Database original = new Database(source)) {
        original.exists("PRAGMA user_version");
        copy.copyFrom(source);
      }
    }
    return new State(StateFile.upToDate(copy), null);
  }

  public static boolean exists(Project project) {
    return Files.exists(new StateFile(project).path());
  }

  /** Whether the folder holds a damaged file that was set aside, or the note of one. */
  public static boolean showsDamage(Project project) {
    String[] names =
        project.stateFolder().toFile().list((folder, name) -> name.contains("damaged"));
    return names != null && names.length > 0;
  }

  /** Changes when the project's state must be opened again. */
  public static String identity(Project project) {
    return new StateFile(project).identity();
  }

  /** Whether the file has been deleted, replaced or found damaged since it was opened. */
  public boolean isGone() {
    return file != null && !identity.equals(file.identity());
  }

  public Database database() {
    return database;
  }

  /** Turns before this time are taken only by a replay. Empty until the first run. */
  public Optional<Instant> horizon() {
    return database.first(
        "SELECT value FROM settings WHERE key = 'horizon'",
        row -> Instant.ofEpochMilli(row.getLong(1)));
  }

  public void setHorizon(Instant horizon) {
    database.run("INSERT OR IGNORE INTO settings VALUES ('horizon', ?)", horizon);
  }

  /** Every git worktree that the project has been seen to have. */
  public List<Path> worktrees() {
    return database.list("SELECT path FROM worktrees", row -> Path.of(row.getString(1)));
  }

  public void addWorktree(Path worktree) {
    database.run("INSERT OR IGNORE INTO worktrees VALUES (?)", worktree.toString());
  }

  @Override
  public void close() {
    database.close();
  }
}
