package dev.jevmem.base;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;

/** The encodings that people's editors save text in. */
public final class Encodings {
  private Encodings() {}

  /** UTF-8, unless the bytes start with the mark of UTF-16, as from Notepad or PowerShell. */
  public static Charset of(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : ByteBuffer.wrap(bytes).getChar();
    return mark == 0xFFFE ? UTF_16LE : mark == 0xFEFF ? UTF_16BE : UTF_8;
  }
}
