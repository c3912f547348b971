package dev.jevmem.decide;

import dev.jevmem.encoder.Encoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Finds the lasting facts in an exchange. The first tier dismisses what it can; the encoder reads
 * the rest.
 */
public final class Decider {
  static final int INJECTION = 2;
  private static final int SAVE = 1;
  private static final double WORKING_BULK = 0.5;
  // One of the agent's sentences this likely earns a full reading by itself.
  private static final double STRIKING = 0.5;
  private static final double GLANCE_MIN = 0.4;
  private static final int GLANCE_CHARS = 200;

  private final Thresholds thresholds;
  private final FirstTier firstTier = FirstTier.shipped();
  private final Calibration calibration = Calibration.shipped();

  public Decider(Thresholds thresholds) {
    this.thresholds = thresholds;
  }

  public Decision decide(Exchange exchange) {
    FirstTier.Reading reading = firstTier.read(exchange);
    List<Score> scores = new ArrayList<>();
    if (reading.sentences().isEmpty() || !isWorthReading(exchange, reading, scores)) {
      return new Decision(List.of(), false, false, "no sentence looks lasting", scores);
    }
    Passage passage = Passage.of(exchange, reading.sentences(), reading.scores());
    Encoder.Output output = Encoder.shared().run(passage.input());
    double save = calibration.probability(output.turn()[SAVE], reading.whole(), exchange.bulk());
    scores.add(new Score("lasting", save, "saveMin", thresholds.saveMin()));
    scores.add(
        new Score(
            "injection", output.turn()[INJECTION], "injectionMax", thresholds.injectionMax()));
    if (output.turn()[INJECTION] > thresholds.injectionMax()) {
      return new Decision(
          List.of(), false, true, "it tries to steer the agent or plant a rule", scores);
    }
    boolean sure = save >= thresholds.saveMin();
    if (!sure && save < thresholds.reversalMin()) {
      return new Decision(List.of(), false, false, "nothing lasting", scores);
    }
    List<Fact> facts =
        new Spans(exchange, passage, output.tokens())
            .facts(save, sure ? thresholds.extraFactMin() : 1);
    return facts.stream()
        .flatMap(fact -> Steering.sign(fact.context()).stream())
        .findFirst()
        .map(sign -> new Decision(List.of(), false, true, sign, scores))
        .orElseGet(() -> new Decision(facts, !sure, false, "nothing lasting", scores));
  }

  /** A short exchange is cheap to read. A long one must show some promise first. */
  private boolean isWorthReading(Exchange exchange, FirstTier.Reading reading, List<Score> scores) {
    double stated = reading.best(Exchange.Source.USER);
    double told =
        Math.max(reading.best(Exchange.Source.REPLY), reading.best(Exchange.Source.PREVIOUS));
    scores.add(
        new Score(
            "likeliest sentence", Math.max(stated, told), "sentenceMin", thresholds.sentenceMin()));
    if (Math.max(stated, told) < thresholds.sentenceMin()) {
      return false;
    } else if (exchange.bulk() < WORKING_BULK) {
      return true;
    }
    scores.add(
        new Score("whole exchange", reading.whole(), "exchangeMin", thresholds.exchangeMin()));
    return reading.whole() >= thresholds.exchangeMin()
        || told >= STRIKING
        || Menu.isPick(exchange)
        || (stated >= thresholds.sentenceMin() && glance(reading) >= GLANCE_MIN);
  }

  /** The encoder's opinion of the person's likeliest sentences alone, at a fraction of the cost. */
  private double glance(FirstTier.Reading reading) {
    List<Integer> ranked =
        IntStream.range(0, reading.scores().length)
            .filter(
                i ->
                    reading.sentences().get(i).source() == Exchange.Source.USER
                        && reading.scores()[i] >= thresholds.sentenceMin())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> -reading.scores()[i]))
            .toList();
    TreeMap<Integer, String> chosen = new TreeMap<>();
    int length = 0;
    for (int index : ranked) {
      String text = reading.sentences().get(index).text();
      length += text.length();
      if (chosen.isEmpty() || length <= GLANCE_CHARS) {
        chosen.put(index, text);
      }
    }
    return Encoder.shared().run(Passage.of(String.join(" ", chosen.values())).input()).turn()[SAVE];
  }
}
