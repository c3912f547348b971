package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON records of a log through a fixed window.
 *
 * <p>Every whole record is found, whatever stands before it: a torn record, NUL bytes, a line of
 * any length. {@link #settled} never passes a record that is still being written.
 */
public final class RecordReader implements Closeable {
  private static final int WINDOW = 256 << 10;
  private static final int HEAD = 400;

  /** A record and the offset of its first byte. */
  public record Entry(JsonNode json, long offset) {}

  private final LogFile log;
  private final RecordShape shape;
  private final InputStream in;
  private final byte[] bytes;
  // The same bytes as Latin-1 text, because String.indexOf is vectorised.
  private String window = "";
  private long windowOffset;
  private int at;
  private int lineEnd = -1;
  private int nextOpener = -1;
  private boolean ended;
  private boolean inRecord;
  private long settled;
  private int oversized;

  public RecordReader(LogFile log, long offset, RecordShape shape) throws IOException {
    this.log = log;
    this.shape = shape;
    this.in = log.open(offset);
    this.bytes =
        new byte
            [log.isCompressed()
                ? WINDOW
                : (int) Math.min(WINDOW, Math.max(0, log.size() - offset) + 4 * HEAD)];
    this.windowOffset = offset;
    this.settled = offset;
  }

  /** Where the next reading should start. */
  public long settled() {
    return settled;
  }

  /** How many wanted records were passed over for holding too much text. */
  public int oversized() {
    return oversized;
  }

  /** The next wanted record, or null at the end of what has been written. */
  public @Nullable Entry next() throws IOException {
    while (toNextRecord()) {
      if (lineEnd() == window.length() && at > 0) {
        slide();
      }
      int headEnd = Math.min(Math.min(lineEnd(), openerAfter(at + 1)), at + HEAD);
      Entry entry = shape.isUnwanted().test(window.substring(at, headEnd)) ? null : parse();
      if (entry != null) {
        return entry;
      }
      at++;
      inRecord = true;
    }
    return null;
  }

  /** Moves to the first brace of a line or, from inside a record, to an opener or the next line. */
  private boolean toNextRecord() throws IOException {
    while (true) {
      int start = inRecord ? openerAfter(at) : find("{", at);
      if (start < lineEnd()) {
        at = start;
        return true;
      } else if (lineEnd() < window.length()) {
        at = lineEnd + 1;
        settled = windowOffset + at;
        inRecord = false;
      } else if (ended) {
        return false;
      } else {
        at = Math.max(at, window.length() - shape.opener().length());
        slide();
      }
    }
  }

  private @Nullable Entry parse() throws IOException {
    long offset = windowOffset + at;
    boolean fits = lineEnd() < window.length() || ended;
    try (JsonParser parser =
        fits
            ? RecordParser.JSON.createParser(bytes, at, lineEnd - at)
            : RecordParser.JSON.createParser(log.open(offset))) {
      JsonNode json = new RecordParser(parser, shape.fields()).next();
      long end = offset + parser.currentLocation().getByteOffset();
      if (inRecord && isNested(end)) {
        return null;
      }
      if (!fits) {
        in.skipNBytes(Math.max(0, end - windowOffset - window.length()));
      }
      at = (int) Math.min(end - windowOffset, window.length());
      if (at == window.length() && !fits) {
        windowOffset = end - at;
      }
      settled = end;
      inRecord = false;
      return new Entry(json, offset);
    } catch (StreamConstraintsException e) {
      oversized++;
      return null;
    } catch (JsonProcessingException damagedOrUnfinished) {
      return null;
    }
  }

  /** Tool output can hold an object that looks like a record. Its parent goes on after it. */
  private boolean isNested(long end) {
    long after = end - windowOffset;
    return after < window.length() && ",]}".indexOf(window.charAt((int) after)) >= 0;
  }

  private int lineEnd() {
    if (lineEnd < at) {
      int found = window.indexOf('\n', at);
      lineEnd = found < 0 ? window.length() : found;
    }
    return lineEnd;
  }

  private int openerAfter(int from) {
    if (nextOpener < from) {
      nextOpener = find(shape.opener(), from);
    }
    return nextOpener;
  }

  private int find(String text, int from) {
    int found = window.indexOf(text, from);
    return found < 0 ? window.length() : found;
  }

  /** Drops what is before the current place, and fills the window. */
  private void slide() throws IOException {
    if (ended) {
      return;
    }
    int kept = window.length() - at;
    System.arraycopy(bytes, at, bytes, 0, kept);
    int length = kept + in.readNBytes(bytes, kept, bytes.length - kept);
    ended = length < bytes.length;
    window = new String(bytes, 0, length, ISO_8859_1);
    windowOffset += at;
    at = 0;
    lineEnd = -1;
    nextOpener = -1;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
