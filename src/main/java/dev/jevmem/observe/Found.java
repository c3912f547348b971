package dev.jevmem.observe;

import dev.jevmem.tail.LogFile;
import dev.jevmem.transcript.LogFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A log, and the format that it is read in. */
record Found(LogFormat format, LogFile log) {
  /** Every log in the scope, in no order. */
  static List<Found> all(Scope scope) throws IOException {
    if (scope.onlyLog() != null) {
      return named(scope, scope.onlyLog()).stream().toList();
    }
    List<Found> logs = new ArrayList<>();
    for (LogFormat format : scope.formats()) {
      LogFile.list(format.folders(), format::isLog)
          .forEach(log -> logs.add(new Found(format, log)));
    }
    return logs;
  }

  /** The log that a change at this path concerns. */
  static Optional<Found> at(Scope scope, Path path) {
    if (scope.onlyLog() != null) {
      return named(scope, scope.onlyLog());
    }
    return scope.formats().stream()
        .filter(format -> format.isLog(path))
        .findFirst()
        .flatMap(format -> LogFile.at(path).map(log -> new Found(format, log)));
  }

  /** A log that can be anywhere and called anything. */
  static Optional<Found> named(Scope scope, Path path) {
    return LogFile.at(path)
        .map(
            log ->
                new Found(
                    scope.formats().stream()
                        .filter(format -> format.recognises(log))
                        .findFirst()
                        .orElse(scope.formats().get(0)),
                    log));
  }
}
