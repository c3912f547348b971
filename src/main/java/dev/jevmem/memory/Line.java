package dev.jevmem.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A line of JEVMEM.md, with the row that it holds.
 *
 * @param raw the line's bytes as Latin-1 text, without its ending, so that any bytes survive
 */
record Line(String raw, String ending, @Nullable Row row) {

  static Line of(Row row, String indent, String ending) {
    return new Line(indent + encode(RowFormat.format(row)), ending, row);
  }

  static String encode(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  String text() {
    return new String(raw.getBytes(ISO_8859_1), UTF_8);
  }

  String indent() {
    return raw.substring(0, raw.length() - raw.stripLeading().length());
  }
}
