package dev.jevmem.context;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.drawer.Original;
import dev.jevmem.project.Config;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Scrubbing takes most of a compaction's time, so the daemon does it while the conversation grows.
 * This is only a cache, in memory and keyed by the text itself: what it lacks is scrubbed when
 * asked for.
 */
public final class ScrubbedAhead {
  private static final int MOST_CHARACTERS = 6_000_000;
  private static final int MOST_BYTES_AT_ONCE = 32 << 20;

  private final Map<String, Original> known = new LinkedHashMap<>();
  private final Map<Path, Long> readUpTo = new HashMap<>();
  private long characters;
  private volatile @Nullable ExecutorService background;

  /** For a process that lives long enough to gain by it. */
  public void start() {
    background =
        Executors.newSingleThreadExecutor(
            work -> {
              Thread thread = new Thread(work);
              thread.setDaemon(true);
              return thread;
            });
  }

  Original of(String text) {
    Original original = find(text);
    return original == null ? Original.of(text) : original;
  }

  private synchronized @Nullable Original find(String text) {
    return known.get(text);
  }

  private synchronized void remember(String text, Original original) {
    characters += known.put(text, original) == null ? text.length() : 0;
    for (Iterator<String> oldest = known.keySet().iterator(); characters > MOST_CHARACTERS; ) {
      characters -= oldest.next().length();
      oldest.remove();
    }
  }

  /** Takes the results that a Claude Code transcript has gained, and returns at once. */
  void follow(Path transcript, Config config) {
    ExecutorService executor = background;
    if (executor != null && Files.isRegularFile(transcript)) {
      executor.execute(
          () -> {
            try {
              if (readUpTo.isEmpty()) {
                Compaction.rehearse(config);
              }
              read(transcript);
            } catch (IOException | Failure onlyTimeIsLost) {
              // A compaction that meets the same fault reports it.
            }
          });
    }
  }

  private void read(Path transcript) throws IOException {
    long size = Files.size(transcript);
    long at = Math.max(readUpTo.getOrDefault(transcript, 0L), size - MOST_BYTES_AT_ONCE);
    try (InputStream in = Files.newInputStream(transcript)) {
      in.skipNBytes(at);
      // As Latin-1, a line's length is its number of bytes.
      BufferedReader lines = new BufferedReader(new InputStreamReader(in, ISO_8859_1));
      for (String line = lines.readLine();
          line != null && at + line.length() < size;
          line = lines.readLine()) {
        at += line.length() + 1;
        if (line.length() >= Dialogue.LEAST_CHARACTERS && line.contains("\"tool_result\"")) {
          take(line.getBytes(ISO_8859_1));
        }
      }
    } finally {
      readUpTo.put(transcript, at);
    }
  }

  private void take(byte[] record) throws IOException {
    for (JsonNode block : Json.MAPPER.readTree(record).at("/message/content")) {
      JsonNode content = block.path("content");
      String text = (content.isArray() ? content.at("/0/text") : content).asText("");
      if (text.length() >= Dialogue.LEAST_CHARACTERS) {
        remember(text, of(text));
      }
    }
  }
}
