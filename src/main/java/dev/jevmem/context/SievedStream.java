package dev.jevmem.context;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.drawer.Drawer;
import dev.jevmem.drawer.Lines;
import dev.jevmem.drawer.Original;
import dev.jevmem.sieve.Sieve;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One output stream of a running command. The sieve must see what follows a line, so bytes are held
 * back, but never for long. A long stream is taken in parts, each an output of its own in the
 * drawer, which keeps memory flat.
 */
final class SievedStream {
  private static final int PART_BYTES = 4 << 20;
  private static final int PART_LINES = 100_000;
  private static final int LONGEST_KEY = 16 << 10;
  // A failure may lie just beyond the edge of what can be seen, and its surroundings must stay.
  private static final int EDGE_LINES = 3;
  private static final Duration PROMPT_SILENCE = Duration.ofMillis(700);
  private static final Duration SILENCE = Duration.ofSeconds(2);
  private static final Duration LONGEST_HOLD = Duration.ofSeconds(8);
  // Where nobody watches, a slow trickle of routine lines waits until it is worth a label.
  private static final Duration ROUTINE_SILENCE = Duration.ofSeconds(10);
  private static final Duration LONGEST_ROUTINE_HOLD = Duration.ofSeconds(60);
  private static final int MOST_ROUTINE_BYTES = 4000;

  private final OutputStream out;
  private final RunKeeper keeper;
  private final boolean watched;
  // The part's bytes, one for each character, since they need not be UTF-8.
  private final StringBuilder part = new StringBuilder();
  private int lines;
  private int printed;
  private int firstFreeLine;
  private @Nullable String savedAs;
  private long heldSince;
  private long lastByte;
  private boolean slow;
  private int judgedLength;
  private boolean broken;

  SievedStream(OutputStream out, RunKeeper keeper, boolean watched) {
    this.watched = watched;
    this.out = out;
    this.keeper = keeper;
  }

  /** False once nobody reads what we print. */
  synchronized boolean add(byte[] bytes, int count) {
    lastByte = System.nanoTime();
    if (printed == part.length()) {
      heldSince = lastByte;
    }
    part.append(new String(bytes, 0, count, ISO_8859_1));
    for (int at = 0; at < count; at++) {
      lines += bytes[at] == '\n' ? 1 : 0;
    }
    if (part.length() >= PART_BYTES || lines >= PART_LINES) {
      int end = partEnd();
      print(end, EDGE_LINES, true);
      part.delete(0, end);
      printed -= end;
      lines = 0;
      judgedLength = 0;
      savedAs = null;
      firstFreeLine = EDGE_LINES;
    }
    return !broken;
  }

  /** At the end of a line, and not inside a private key, whose second half would pass as text. */
  private int partEnd() {
    int key = part.indexOf("-----BEGIN", part.length() - LONGEST_KEY);
    int end = part.lastIndexOf("\n", key < 0 ? part.length() : key) + 1;
    return end < part.length() / 2 ? part.length() : end;
  }

  /** An unfinished line may be a question to the person, so it waits least. */
  synchronized void flushIfDue(long now) {
    if (printed == part.length()) {
      return;
    }
    Duration silence = part.charAt(part.length() - 1) == '\n' ? SILENCE : PROMPT_SILENCE;
    if (!isDue(now, silence, LONGEST_HOLD)) {
      return;
    }
    slow = !watched;
    if (watched || isDue(now, ROUTINE_SILENCE, LONGEST_ROUTINE_HOLD)) {
      flush();
    } else if (judgedLength < part.length()) {
      judgedLength = part.length();
      int end = routineStart();
      if (part.length() - end >= MOST_ROUTINE_BYTES) {
        flush();
      } else if (end > printed) {
        print(end, EDGE_LINES, false);
        heldSince = now;
      }
    }
  }

  private boolean isDue(long now, Duration silence, Duration hold) {
    return now - lastByte > silence.toNanos() || now - heldSince > hold.toNanos();
  }

  /** Where the routine lines at the end begin. Earlier ones show which log lines are repeats. */
  private int routineStart() {
    int start = Math.max(0, part.length() - 4 * MOST_ROUTINE_BYTES);
    String bytes = part.substring(start);
    Lines recent = new Lines(bytes);
    List<String> texts = List.of(new String(bytes.getBytes(ISO_8859_1), UTF_8).split("\n", -1));
    int routine = Sieve.routineAtEnd(texts.subList(0, recent.count()));
    return start + recent.start(recent.count() - routine + 1);
  }

  synchronized void flush() {
    print(part.length(), EDGE_LINES, false);
  }

  synchronized void finish() {
    print(part.length(), 0, true);
  }

  private void print(int end, int edgeLines, boolean endsPart) {
    String bytes = part.substring(0, end);
    int from = Math.min(printed, end);
    if (anySavingCounts() || end - from >= Cut.LEAST_SAVING) {
      try {
        bytes = sieved(bytes, from, edgeLines, endsPart);
      } catch (IOException | RuntimeException | Error e) {
        keeper.giveUp(e);
      }
    }
    printed = Math.max(printed, end);
    try {
      out.write(bytes.substring(from).getBytes(ISO_8859_1));
    } catch (IOException readerHasGone) {
      broken = true;
    }
  }

  /** A long output that comes in pieces need not save enough in each. */
  private boolean anySavingCounts() {
    return savedAs != null || (slow && part.length() >= Cut.LEAST_SAVING);
  }

  private String sieved(String bytes, int from, int edgeLines, boolean endsPart)
      throws IOException {
    if (!keeper.mayStore(bytes.length())) {
      return bytes;
    }
    // The scrubber might not know half a secret, so an unfinished line is not saved yet.
    String whole = endsPart ? bytes : bytes.substring(0, bytes.lastIndexOf('\n') + 1);
    String text = new String(whole.getBytes(ISO_8859_1), UTF_8);
    String id = savedAs == null ? Drawer.newId() : savedAs;
    int first = Math.max(firstFreeLine, new Lines(bytes.substring(0, from)).count());
    Optional<Cut> cut =
        Cut.of(id, text, keeper.terms(), first, new Lines(whole).count() - edgeLines)
            .filter(found -> anySavingCounts() || found.saving() >= Cut.LEAST_SAVING);
    if (cut.isPresent()) {
      keeper.save(id, cut.get().original(), cut.get().saving(), whole.length());
      savedAs = id;
      return cut.get().applyTo(bytes);
    } else if (savedAs != null && endsPart) {
      keeper.save(id, Original.of(text), 0, whole.length());
    }
    return bytes;
  }
}
