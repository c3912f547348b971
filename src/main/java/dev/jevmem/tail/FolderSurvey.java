package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import dev.jevmem.base.Encodings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;

/**
 * Finds the working folders that a log names, at nearly the speed of reading it. Most logs on a
 * machine are other projects', and this saves parsing them.
 */
public final class FolderSurvey {
  private static final int WINDOW = 256 << 10;
  // How far after its marker a record's folder may end.
  private static final int REACH = 2048;
  private static final byte[] KEY = "\"cwd\"".getBytes(UTF_8);
  private static final int HASH_BITS = 12;
  private static final ThreadLocal<ByteBuffer> BUFFERS =
      ThreadLocal.withInitial(
          () -> ByteBuffer.allocateDirect(WINDOW).order(ByteOrder.LITTLE_ENDIAN));

  private final byte[] marker;
  private final boolean headed;
  private final int stride;
  private final boolean[] inMarker = new boolean[1 << HASH_BITS];

  /**
   * @param marker stands in every record that sets the folder, at or before its "cwd"
   * @param headed whether a log's first record sets the folder too
   */
  public FolderSurvey(String marker, boolean headed) {
    this.headed = headed;
    this.marker = marker.getBytes(UTF_8);
    // Four bytes read at this stride fall wholly inside any marker once, so the rest is not read.
    this.stride = this.marker.length - Integer.BYTES + 1;
    ByteBuffer bytes = ByteBuffer.wrap(this.marker).order(ByteOrder.LITTLE_ENDIAN);
    for (int at = 0; at < stride; at++) {
      inMarker[hash(bytes.getInt(at))] = true;
    }
  }

  private static int hash(int fourBytes) {
    return (fourBytes * 0x9E3779B1) >>> (Integer.SIZE - HASH_BITS);
  }

  /** True only if every folder that the log names is surely {@code foreign}. */
  public boolean isAll(LogFile log, Predicate<String> foreign) {
    if (log.isCompressed()) {
      return false;
    }
    ByteBuffer window = BUFFERS.get();
    try (FileChannel channel = FileChannel.open(log.path())) {
      String last = "";
      // Windows overlap, so that a marker always has its folder in view.
      for (long offset = 0; offset < log.size(); offset += WINDOW - REACH) {
        window.clear().limit((int) Math.min(WINDOW, log.size() - offset));
        IOUtils.readFully(channel.position(offset), window);
        if (offset == 0
            && window.limit() > 1
            && !Encodings.of(new byte[] {window.get(0), window.get(1)}).equals(UTF_8)) {
          return false;
        }
        int end = Math.min(WINDOW - REACH, window.limit());
        for (int at = offset == 0 && headed ? 0 : next(window, 0, end);
            at >= 0;
            at = next(window, at + 1, end)) {
          String folder = folderAfter(window, at);
          if (folder.isEmpty() || !(folder.equals(last) || foreign.test(folder))) {
            return false;
          }
          last = folder;
        }
      }
      return true;
    } catch (IOException theReaderWillSayWhy) {
      return false;
    }
  }

  /** Where the next marker starts, before {@code end}; else -1. */
  private int next(ByteBuffer window, int from, int end) {
    int lastSample = Math.min(end + stride, window.limit() - Integer.BYTES);
    for (int at = from + stride - 1; at <= lastSample; at += stride) {
      if (inMarker[hash(window.getInt(at))]) {
        for (int start = at - stride + 1; start <= at && start < end; start++) {
          if (holds(window, start, marker)) {
            return start;
          }
        }
      }
    }
    return -1;
  }

  private static boolean holds(ByteBuffer window, int at, byte[] text) {
    int same = 0;
    while (same < text.length
        && at + same < window.limit()
        && window.get(at + same) == text[same]) {
      same++;
    }
    return same == text.length;
  }

  /** Empty unless the record plainly names a folder. */
  private static String folderAfter(ByteBuffer window, int from) {
    int end = Math.min(window.limit(), from + REACH);
    int at = from;
    while (at < end && window.get(at) != '\n' && !holds(window, at, KEY)) {
      at++;
    }
    if (at == end || window.get(at) == '\n') {
      return "";
    }
    at += KEY.length;
    while (at < end && (window.get(at) == ':' || window.get(at) == ' ')) {
      at++;
    }
    int close = at + 1;
    while (close < end && window.get(close) != '"') {
      close += window.get(close) == '\\' ? 2 : 1;
    }
    if (close >= end || window.get(at) != '"') {
      return "";
    }
    byte[] quoted = new byte[close + 1 - at];
    window.get(at, quoted);
    try (JsonParser parser = RecordParser.JSON.createParser(quoted)) {
      return parser.nextTextValue();
    } catch (IOException damaged) {
      return "";
    }
  }
}
