package dev.jevmem.decide;

import dev.jevmem.base.Words;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;
import java.util.Comparator;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Whether a line may be stored, given the words that it was written from. */
public record Admission(Verdict verdict, double probability, String judge) {
  private static final int LONGEST_SOURCE = 700;

  /** In the order of the encoder's outputs. */
  public enum Verdict {
    SUPPORTED("save", "supported_durable_faithful"),
    UNSUPPORTED("skip", "unsupported_candidate"),
    OVERSTATED("skip", "overstated_candidate"),
    TEMPORARY("skip", "temporary_content"),
    UNCLEAR("defer", "uncertain_assessment");

    public final String decision;
    public final String reason;

    Verdict(String decision, String reason) {
      this.decision = decision;
      this.reason = reason;
    }
  }

  /**
   * The encoder's judgement. It saves only at {@code admitMin} or more, and defers between that and
   * a half.
   */
  public static Admission embedded(String source, String candidate, double admitMin) {
    float[] p =
        Encoder.shared().run(Input.admission(nearest(source, candidate), candidate)).admission();
    int worst =
        IntStream.range(1, p.length)
            .boxed()
            .max(Comparator.comparingDouble(i -> p[i]))
            .orElseThrow();
    Verdict verdict =
        p[0] >= admitMin
            ? Verdict.SUPPORTED
            : p[0] >= 0.5 ? Verdict.UNCLEAR : Verdict.values()[worst];
    if (verdict == Verdict.SUPPORTED
        && (Steering.sign(candidate).isPresent() || inventsNumber(source, candidate))) {
      verdict = Verdict.UNSUPPORTED;
    }
    return new Admission(verdict, p[0], "encoder");
  }

  /** A small model hardly tells one number from another. A source in words may be put in digits. */
  private static boolean inventsNumber(String source, String candidate) {
    Set<String> given = numbers(source);
    return !given.isEmpty() && !given.containsAll(numbers(candidate));
  }

  private static Set<String> numbers(String text) {
    return Pattern.compile("\\d+")
        .matcher(text.replaceAll("(?<=\\d),(?=\\d{3})", ""))
        .results()
        .map(MatchResult::group)
        .filter(number -> !number.equals("00"))
        .collect(Collectors.toSet());
  }

  /** Of a long source, the stretch that shares most words with the candidate. */
  private static String nearest(String source, String candidate) {
    Set<String> wanted = Words.stems(candidate);
    String best = source;
    long most = -1;
    for (int start = 0;
        source.length() > LONGEST_SOURCE && start < source.length();
        start += LONGEST_SOURCE / 4) {
      String stretch =
          source.substring(start, Math.min(source.length(), start + LONGEST_SOURCE / 2));
      long shared = Words.stems(stretch).stream().filter(wanted::contains).count();
      best = shared > most ? stretch : best;
      most = Math.max(most, shared);
    }
    return best;
  }
}
