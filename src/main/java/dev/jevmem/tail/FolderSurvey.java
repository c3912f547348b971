package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import io.airlift.compress.MalformedInputException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Finds the working folders that a log names, at nearly the speed of reading it. Most logs on a
 * machine are other projects', and this saves parsing them.
 */
public final class FolderSurvey {
  private static final int WINDOW = 256 << 10;
  // How far after its marker a record's folder may end.
  private static final int REACH = 2048;
  private static final byte[] KEY = "\"cwd\"".getBytes(UTF_8);
  private static final int HASH_MASK = (1 << 15) - 1;
  private static final int SAMPLE_BYTES = 3;
  private static final ThreadLocal<byte[]> WINDOWS =
      ThreadLocal.withInitial(() -> new byte[WINDOW]);

  private final byte[] marker;
  private final boolean headed;
  private final int stride;
  private final boolean[] inMarker = new boolean[HASH_MASK + 1];

  /**
   * @param marker stands in every record that sets the folder, at or before its "cwd"
   * @param headed whether a log's first record sets the folder too
   */
  public FolderSurvey(String marker, boolean headed) {
    this.headed = headed;
    this.marker = marker.getBytes(UTF_8);
    // A sample read at this stride falls wholly inside any marker once, so the rest is not read.
    this.stride = this.marker.length - SAMPLE_BYTES + 1;
    for (int at = 0; at < stride; at++) {
      inMarker[hash(this.marker, at)] = true;
    }
  }

  private static int hash(byte[] bytes, int at) {
    return ((bytes[at] << 10) ^ (bytes[at + 1] << 5) ^ bytes[at + 2]) & HASH_MASK;
  }

  /** True only if every folder that the log names is surely {@code foreign}. */
  public boolean isAll(LogFile log, Predicate<String> foreign) {
    byte[] window = WINDOWS.get();
    try (InputStream in = log.open(0)) {
      String last = "";
      int length = in.readNBytes(window, 0, WINDOW);
      for (boolean first = true; ; first = false) {
        int end = length < WINDOW ? length : WINDOW - REACH;
        for (int at = first && headed ? 0 : next(window, 0, end, length);
            at >= 0;
            at = next(window, at + 1, end, length)) {
          String folder = folderAfter(window, at, Math.min(length, at + REACH));
          if (folder.isEmpty() || !(folder.equals(last) || foreign.test(folder))) {
            return false;
          }
          last = folder;
        }
        if (length < WINDOW) {
          return true;
        }
        // Windows overlap, so that a marker always has its folder in view.
        System.arraycopy(window, end, window, 0, REACH);
        length = REACH + in.readNBytes(window, REACH, WINDOW - REACH);
      }
    } catch (IOException | MalformedInputException theReaderWillSayWhy) {
      return false;
    }
  }

  /** Where the next marker starts, before {@code end}; else -1. */
  private int next(byte[] window, int from, int end, int length) {
    boolean[] likely = inMarker;
    int step = stride;
    int lastSample = Math.min(end + step, length - SAMPLE_BYTES);
    for (int at = from + step - 1; at <= lastSample; at += step) {
      if (likely[hash(window, at)]) {
        for (int start = at - step + 1; start <= at && start < end; start++) {
          if (window[start] == marker[0] && holds(window, start, length, marker)) {
            return start;
          }
        }
      }
    }
    return -1;
  }

  private static boolean holds(byte[] window, int at, int end, byte[] text) {
    return Arrays.equals(window, at, Math.min(end, at + text.length), text, 0, text.length);
  }

  /** Empty unless the record plainly names a folder. */
  private static String folderAfter(byte[] window, int from, int end) {
    for (int at = from; at < end && window[at] != '\n'; at++) {
      if (window[at] == '"' && holds(window, at, end, KEY)) {
        int value = at + KEY.length + 1;
        if (value >= end || window[value - 1] != ':') {
          return "";
        }
        try (JsonParser parser = RecordParser.JSON.createParser(window, value, end - value)) {
          return Objects.requireNonNullElse(parser.nextTextValue(), "");
        } catch (IOException damaged) {
          return "";
        }
      }
    }
    return "";
  }
}
