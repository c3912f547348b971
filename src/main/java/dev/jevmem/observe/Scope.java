package dev.jevmem.observe;

import dev.jevmem.transcript.LogFormat;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an observer is to read.
 *
 * @param onlyLog one log to read as this project's, in place of the formats' folders
 * @param replay whether to read every log from its start first
 * @param since the oldest time that a replay takes
 */
public record Scope(
    List<LogFormat> formats,
    List<String> aliases,
    @Nullable Path onlyLog,
    boolean replay,
    Instant since,
    boolean restore) {

  public List<Path> folders() {
    return formats.stream().flatMap(format -> format.folders().stream()).toList();
  }

  /** Catch up and follow, with no replay. */
  public static Scope following(List<LogFormat> formats) {
    return new Scope(formats, List.of(), null, false, Instant.EPOCH, false);
  }
}
