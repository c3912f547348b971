package dev.jevmem.state;

import dev.jevmem.base.Failure;
import dev.jevmem.base.JarCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.util.LibraryLoaderUtil;

/** A SQLite connection with short ways to run statements. One thread uses it at a time. */
public final class Database implements AutoCloseable {
  private static final int BUSY_MILLIS = 60_000;

  private final String name;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();
  private boolean inTransaction;
  private @Nullable Failure rolledBackBy;
  private Runnable onDamage = () -> {};
  private BooleanSupplier isSound = () -> true;

  /** Reads one result row. */
  public interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Work to be done whole or not at all. */
  public interface Work {
    void run() throws IOException;
  }

  /** An empty path opens a temporary database, which vanishes when it is closed. */
  public Database(String path) {
    this.name = path.isEmpty() ? "a temporary database" : path;
    JarCache.unpack(
            "sqlite-" + org.sqlite.SQLiteJDBCLoader.getVersion(),
            LibraryLoaderUtil::getNativeLibResourcePath,
            LibraryLoaderUtil.getNativeLibName())
        .ifPresent(folder -> System.setProperty("org.sqlite.lib.path", folder.toString()));
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setGetGeneratedKeys(false);
    try {
      connection = config.createConnection("jdbc:sqlite:" + path);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** {@code check} is asked after an error that damage could explain. */
  public Database onDamage(Runnable note, BooleanSupplier check) {
    onDamage = note;
    isSound = check;
    return this;
  }

  /** Runs several statements, which take no values. */
  public void script(String sql) {
    try (Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Runs a statement and says how many rows it changed. */
  public int run(String sql, Object... values) {
    try {
      return prepare(sql, values).executeUpdate();
    } catch (SQLException e) {
      statements.remove(sql);
      throw failure(e);
    }
  }

  public <T> List<T> list(String sql, Reader<T> reader, Object... values) {
    try (ResultSet rows = prepare(sql, values).executeQuery()) {
      List<T> results = new ArrayList<>();
      while (rows.next()) {
        results.add(reader.read(rows));
      }
      return results;
    } catch (SQLException e) {
      statements.remove(sql);
      throw failure(e);
    } catch (UncheckedIOException | IllegalArgumentException unreadableRow) {
      throw isSound.getAsBoolean() ? unreadableRow : damaged();
    }
  }

  public <T> Optional<T> first(String sql, Reader<T> reader, Object... values) {
    return list(sql, reader, values).stream().findFirst();
  }

  public boolean exists(String sql, Object... values) {
    return first(sql, row -> true, values).isPresent();
  }

  /** Inside another transaction, the work simply joins it. */
  public void transaction(Work work) throws IOException {
    if (inTransaction) {
      work.run();
      return;
    }
    run("BEGIN IMMEDIATE");
    inTransaction = true;
    try {
      work.run();
      run("COMMIT");
    } catch (IOException | RuntimeException e) {
      try (Statement statement = connection.createStatement()) {
        statement.execute("ROLLBACK");
      } catch (SQLException alreadyRolledBack) {
        e.addSuppressed(alreadyRolledBack);
      }
      throw e;
    } finally {
      inTransaction = false;
      rolledBackBy = null;
    }
  }

  /** For a connection that serves prompts, whose own writes are not worth waiting for. */
  public Database impatient() {
    script("PRAGMA busy_timeout = 5");
    return this;
  }

  /** Does work that is not worth waiting for, unless another connection is writing. */
  public void unlessBusy(Work work) throws IOException {
    script("PRAGMA busy_timeout = 0");
    try {
      work.run();
    } catch (Failure e) {
      if (!(e.getCause() instanceof SQLException cause
          && cause.getErrorCode() == SQLiteErrorCode.SQLITE_BUSY.code)) {
        throw e;
      }
    } finally {
      script("PRAGMA busy_timeout = " + BUSY_MILLIS);
    }
  }

  /** Replaces the content with that of another database file. */
  void copyFrom(String file) {
    try {
      connection
          .unwrap(org.sqlite.SQLiteConnection.class)
          .getDatabase()
          .restore("main", file, null);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private PreparedStatement prepare(String sql, Object... values) throws SQLException {
    if (rolledBackBy != null) {
      // Or the rest of the transaction would be kept without its start.
      throw rolledBackBy;
    }
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(
          i + 1, values[i] instanceof Instant time ? time.toEpochMilli() : values[i]);
    }
    return statement;
  }

  private Failure failure(SQLException e) {
    SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(e.getErrorCode());
    boolean isDamage =
        switch (code) {
          case SQLITE_CORRUPT, SQLITE_NOTADB -> true;
          case SQLITE_ERROR, SQLITE_CONSTRAINT, SQLITE_MISMATCH, SQLITE_TOOBIG ->
              !isSound.getAsBoolean();
          default -> false;
        };
    if (isDamage) {
      return damaged();
    }
    Failure failure =
        new Failure(
            "cannot use "
                + name
                + ": "
                + e.getMessage()
                + "; check the disk's free space and the folder's permissions",
            e);
    if (inTransaction
        && (code == SQLiteErrorCode.SQLITE_FULL || code == SQLiteErrorCode.SQLITE_IOERR)) {
      rolledBackBy = failure;
    }
    return failure;
  }

  private Damaged damaged() {
    onDamage.run();
    return new Damaged(
        name + " is damaged; run again, and move the file away if this stays", false);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
