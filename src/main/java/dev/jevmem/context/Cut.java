package dev.jevmem.context;

import dev.jevmem.drawer.Label;
import dev.jevmem.drawer.Lines;
import dev.jevmem.drawer.Original;
import dev.jevmem.drawer.Range;
import dev.jevmem.sieve.Sieve;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The labels that are to stand for an output's noise.
 *
 * @param saving how many characters shorter they make it
 */
record Cut(Original original, List<Label> labels, long saving) {
  /** Less than this is not worth the risk that the agent has to ask for something. */
  static final int LEAST_SAVING = 1500;

  private static final int LEAST_SAVING_PER_LABEL = 120;

  /** Only lines from {@code first} to before {@code end}, counted from zero, are set aside. */
  static Optional<Cut> of(String id, String text, Set<String> terms, int first, int end) {
    List<String> lines = List.of(text.split("\n", -1));
    // A label takes a whole line, so what follows the last LF stays.
    int stop = Math.min(end, lines.size() - 1);
    List<Sieve.Run> runs =
        Sieve.noise(text.endsWith("\n") ? lines.subList(0, lines.size() - 1) : lines, terms);
    if (runs.stream().noneMatch(run -> run.to() > first)) {
      return Optional.empty();
    }
    Original original = Original.of(text);
    BitSet staying = original.changedLines();
    List<Label> labels = new ArrayList<>();
    long saving = 0;
    for (Sieve.Run run : runs) {
      int last = Math.min(run.to(), stop);
      for (int from = Math.max(run.from(), first); from < last; from++) {
        int to = from;
        long characters = 0;
        // U+FFFD stands for bytes that are not UTF-8, which the drawer could not give back.
        while (to < last && !staying.get(to) && lines.get(to).indexOf('\uFFFD') < 0) {
          characters += lines.get(to++).length() + 1;
        }
        Label label = new Label(id, new Range(from + 1, to), run.what());
        long saved = characters - line(label, labels.isEmpty()).length();
        if (saved >= LEAST_SAVING_PER_LABEL) {
          labels.add(label);
          saving += saved;
        }
        from = to;
      }
    }
    return labels.isEmpty() ? Optional.empty() : Optional.of(new Cut(original, labels, saving));
  }

  private static String line(Label label, boolean isFirst) {
    return (isFirst ? label.full() : label.brief()) + "\n";
  }

  /** Puts the labels into the text, or into any other decoding of its bytes. */
  String applyTo(String text) {
    Lines lines = new Lines(text);
    StringBuilder shortened = new StringBuilder();
    int copied = 0;
    for (Label label : labels) {
      shortened.append(text, copied, lines.start(label.lines().from()));
      shortened.append(line(label, copied == 0));
      copied = lines.start(label.lines().to() + 1);
    }
    return shortened.append(text, copied, text.length()).toString();
  }
}
