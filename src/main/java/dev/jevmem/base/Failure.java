package dev.jevmem.base;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;

/** An error for the person to read: one line that names the cause and the cure. */
public class Failure extends RuntimeException {
  public Failure(String message) {
    super(message);
  }

  public Failure(String message, Throwable cause) {
    super(message, cause);
  }

  /** One line for any exception; the JDK's file errors often carry nothing but a path. */
  public static String describe(Throwable error) {
    Throwable cause =
        error instanceof UncheckedIOException io ? requireNonNull(io.getCause()) : error;
    String message;
    if (cause instanceof Failure) {
      message = String.valueOf(cause.getMessage());
    } else if (cause instanceof OutOfMemoryError) {
      message =
          "this needs more than the "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MiB of memory that Java was given; allow more, as with JEVMEM_JAVA_OPTS=-Xmx1g";
    } else if (cause instanceof InvalidPathException path) {
      message = "a path in the input cannot be used (" + path.getReason() + "); correct it";
    } else if (cause instanceof AccessDeniedException) {
      message = "no permission for " + cause.getMessage() + "; check its owner and mode";
    } else if (cause instanceof NoSuchFileException) {
      message = cause.getMessage() + " does not exist; check the path";
    } else if (cause instanceof IOException) {
      message = cause.getMessage() + "; check the path and the disk, then run again";
    } else {
      message = "unexpected " + cause + "; please report this";
    }
    return message.replaceAll("\\s*\\R\\s*", " ");
  }
}
