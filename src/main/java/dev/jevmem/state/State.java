package dev.jevmem.state;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.project.Project;
import dev.jevmem.tail.LogFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's private state, in {@code .jevmem/state.db}. All text in it has been scrubbed. */
public final class State implements AutoCloseable {
  private static final String FILE = "state.db";
  private static final int VERSION = 1;

  private final Database database;
  private final @Nullable Path file;
  private final String inode;

  private State(Database database, @Nullable Path file) throws IOException {
    this.database = database;
    this.file = file;
    int version = database.first("PRAGMA user_version", row -> row.getInt(1)).orElse(0);
    if (version > VERSION) {
      database.close();
      throw new Failure(".jevmem/" + FILE + " was written by a newer jevmem; upgrade this one");
    }
    if (version == 0) {
      create();
    }
    this.inode = file == null ? "" : inode(file);
  }

  public static State open(Project project) throws IOException {
    Path folder = project.createStateFolder();
    // Two first runs at once would race to switch the journal mode, which does not wait.
    FileMutex lock = FileMutex.acquire(folder.resolve("open.lock"));
    try (lock) {
      return new State(new Database(folder.resolve(FILE).toString()), folder.resolve(FILE));
    }
  }

  /** For commands that only look, and so must not create anything. */
  public static State openIfThere(Project project) throws IOException {
    return exists(project) ? open(project) : scratch();
  }

  /** An empty state that is thrown away. */
  public static State scratch() throws IOException {
    return new State(new Database(""), null);
  }

  /** A copy of the project's state that is thrown away. */
  public static State scratchCopy(Project project) throws IOException {
    Database copy = new Database("");
    if (exists(project)) {
      Path file = project.stateFolder().resolve(FILE);
      // The copy reads only, so it could not clear away the log files that reading creates.
      try (Database original = new Database(file.toString())) {
        original.exists("PRAGMA user_version");
        copy.copyFrom(file);
      }
    }
    return new State(copy, null);
  }

  public static boolean exists(Project project) {
    return Files.exists(project.stateFolder().resolve(FILE));
  }

  private void create() throws IOException {
    database.first("PRAGMA journal_mode = WAL", row -> true);
    try (InputStream schema = requireNonNull(State.class.getResourceAsStream("schema.sql"))) {
      String[] statements = new String(schema.readAllBytes(), UTF_8).strip().split(";");
      database.transaction(
          () -> {
            Stream.of(statements).forEach(database::run);
            database.run("PRAGMA user_version = " + VERSION);
          });
    }
  }

  /** Whether the file has been deleted or replaced since it was opened. */
  public boolean isGone() {
    return file != null && !inode.equals(inode(file));
  }

  private static String inode(Path file) {
    return LogFile.at(file).map(LogFile::inode).orElse("");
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
