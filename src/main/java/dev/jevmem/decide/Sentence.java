package dev.jevmem.decide;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A range of one of an exchange's texts. */
public record Sentence(Exchange.Source source, int start, int end, String text) {
  private static final int LONGEST = 360;
  private static final int PREVIOUS_TAIL = 1600;
  private static final int REPLY_HEAD = 6000;
  private static final Pattern ABBREVIATION =
      Pattern.compile(
          "(?i)(?:^[\\W_]*(?:\\d{1,2}|[a-f])|\\b(?:[a-z]\\.[a-z]|vs|etc|approx|cf|bzw|ca|ex|incl))\\.$");
  // Rows that were recalled into a prompt must not be saved again.
  private static final Pattern RECALLED =
      Pattern.compile("<jevmem-memory>(?:[^<]++|<(?!/jevmem-memory>))*+(?:</jevmem-memory>)?");

  /** The prose of an exchange, in the encoder's order. Code blocks are left out. */
  public static List<Sentence> split(Exchange exchange) {
    List<Sentence> sentences = new ArrayList<>();
    for (Exchange.Source source : Exchange.Source.values()) {
      String text =
          RECALLED
              .matcher(exchange.text(source).replace('\u00a0', ' '))
              .replaceAll(block -> " ".repeat(block.group().length()));
      int from = source == Exchange.Source.PREVIOUS ? text.length() - PREVIOUS_TAIL : 0;
      int to =
          source == Exchange.Source.REPLY ? Math.min(text.length(), REPLY_HEAD) : text.length();
      boolean fenced = false;
      int start = 0;
      while (start < to) {
        int end = endOfLine(text, start);
        String line = text.substring(start, end).strip();
        if (line.startsWith("```") && line.indexOf("```", 3) < 0) {
          // The tail of a reply can start inside a block, and then only its end is seen.
          fenced = !fenced && (line.length() > 3 || text.indexOf("```", end) >= 0);
        } else if (!fenced && end > from) {
          splitLine(source, text, start, Math.min(end, to), sentences);
        }
        start = end + 1;
      }
    }
    return sentences;
  }

  /** A long line that goes on in lower case was wrapped by an editor. */
  private static int endOfLine(String text, int start) {
    int from = start;
    while (true) {
      int end = text.indexOf('\n', from);
      if (end < 0) {
        return text.length();
      }
      int last = end > 0 && text.charAt(end - 1) == '\r' ? end - 2 : end - 1;
      boolean wrapped =
          last - from >= 60
              && last - from <= 100
              && end + 2 < text.length()
              && (Character.isLetter(text.charAt(last)) || text.charAt(last) == ',')
              && Character.isLowerCase(text.charAt(end + 1))
              && ").".indexOf(text.charAt(end + 2)) < 0;
      if (!wrapped) {
        return end;
      }
      from = end + 1;
    }
  }

  private static void splitLine(
      Exchange.Source source, String text, int from, int to, List<Sentence> sentences) {
    int start = from;
    for (int at = from; at < to; at++) {
      char c = text.charAt(at);
      int end = at + 1;
      boolean stop = "。！？".indexOf(c) >= 0;
      if (c == '.' || c == '!' || c == '?') {
        while (end < to && end - at < 4 && "*\")”'".indexOf(text.charAt(end)) >= 0) {
          end++;
        }
        stop =
            end < to
                && Character.isWhitespace(text.charAt(end))
                && !ABBREVIATION.matcher(text.substring(Math.max(start, at - 10), at + 1)).find();
      }
      boolean overlong =
          at - start >= LONGEST
              || (at - start >= LONGEST - 120 && (c == ',' || c == ';'))
              || (at - start >= LONGEST - 40 && c == ' ');
      if (stop || (overlong && !Character.isHighSurrogate(c))) {
        add(source, text, start, end, sentences);
        start = end;
        at = end - 1;
      }
    }
    add(source, text, start, to, sentences);
  }

  private static void add(
      Exchange.Source source, String text, int from, int to, List<Sentence> sentences) {
    String piece = text.substring(from, to);
    if (piece
        .codePoints()
        .anyMatch(
            c -> Character.isLetterOrDigit(c) || (c > 0x2600 && source == Exchange.Source.USER))) {
      int start = to - piece.stripLeading().length();
      String stripped = piece.strip();
      sentences.add(new Sentence(source, start, start + stripped.length(), stripped));
    }
  }
}
