package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jevmem.base.Ids;
import java.io.IOException;
import java.io.InputStream;

/** A place in a log, with enough about the file to tell whether the place still means the same. */
public record Bookmark(long offset, String inode, String precedingBytes) {
  private static final int CHECKED_BYTES = 256;

  public static Bookmark at(LogFile log, long offset) throws IOException {
    return new Bookmark(offset, log.inode(), fingerprint(log, offset));
  }

  /**
   * False after a rewrite or a truncation, and for a compressed log, which cannot be entered
   * midway.
   */
  public boolean holdsIn(LogFile log) throws IOException {
    return !log.isCompressed()
        && inode.equals(log.inode())
        && precedingBytes.equals(fingerprint(log, offset));
  }

  private static String fingerprint(LogFile log, long offset) throws IOException {
    if (log.isCompressed()) {
      return "";
    }
    int length = (int) Math.min(offset, CHECKED_BYTES);
    try (InputStream in = log.open(offset - length)) {
      return Ids.of(8, new String(in.readNBytes(length), ISO_8859_1));
    }
  }
}
