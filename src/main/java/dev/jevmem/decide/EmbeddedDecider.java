package dev.jevmem.decide;

import dev.jevmem.encoder.Encoder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Finds the lasting facts in an exchange. The first tier dismisses what it can; the encoder reads
 * the rest.
 */
public final class EmbeddedDecider implements Decider {
  static final int INJECTION = 2;
  private static final int SAVE = 1;
  private static final String ENCODER = "encoder";
  private static final String NOTHING = "nothing lasting";
  private static final double WORKING_BULK = 0.5;
  // One of the agent's sentences this likely earns a full reading by itself.
  private static final double STRIKING = 0.5;
  // A sentence this likely is read by itself, in a turn that has been found to hold a fact.
  private static final double SECOND_LOOK = 0.5;
  private static final double CLOSE_FROM = 0.15;
  private static final double CLOSE_TO = 0.85;
  private static final double GLANCE_MIN = 0.8;
  private static final int GLANCE_CHARS = 140;

  private final Thresholds thresholds;
  private final Lookahead lookahead = new Lookahead();

  private final Supplier<Optional<Taste>> taste;

  /** The encoder's view of an exchange. */
  private record Reading(List<Fact> facts, double lasting, double injection) {}

  /** The taste is asked for at each turn, so that a new fit reaches a running observer. */
  public EmbeddedDecider(Thresholds thresholds, Supplier<Optional<Taste>> taste) {
    this.thresholds = thresholds;
    this.taste = taste;
  }

  @Override
  public Decision decide(Exchange exchange, Supplier<List<Known>> related) {
    return lookahead.take(exchange).orElseGet(() -> decide(exchange, taste.get()));
  }

  /** Starts on exchanges that are about to be asked for, in this order. */
  public void expect(List<Exchange> exchanges) {
    Optional<Taste> personal = taste.get();
    lookahead.expect(exchanges, exchange -> decide(exchange, personal));
  }

  private Decision decide(Exchange exchange, Optional<Taste> personal) {
    FirstTier.Reading first = FirstTier.shipped().read(exchange);
    List<Score> scores = new ArrayList<>();
    // The first tier knows nothing of a person's taste, so it must not dismiss on their behalf.
    if (first.sentences().isEmpty()
        || (personal.isEmpty() && !isWorthReading(exchange, first, scores))) {
      return Decision.nothing(
          "first tier", Decision.Verdict.SKIP, "no sentence looks lasting", scores);
    }
    Reading reading = read(exchange, first);
    List<Fact> facts =
        personal
            .map(
                own ->
                    reading.facts.stream()
                        .map(fact -> own.adjust(fact, Taste.features(fact)))
                        .sorted(Comparator.comparingDouble(Fact::confidence).reversed())
                        .toList())
            .orElse(reading.facts);
    double lasting = facts.isEmpty() ? 0 : facts.get(0).confidence();
    scores.add(
        new Score(
            personal.isPresent() ? "lasting, as fitted" : "lasting",
            lasting,
            "saveMin",
            thresholds.saveMin()));
    scores.add(
        new Score("injection", reading.injection, "injectionMax", thresholds.injectionMax()));
    if (reading.injection > thresholds.injectionMax()) {
      return Decision.nothing(
          ENCODER,
          Decision.Verdict.INJECTION,
          "it tries to steer the agent or plant a rule",
          scores);
    }
    List<Fact> sure =
        facts.stream().filter(fact -> fact.confidence() >= thresholds.saveMin()).toList();
    if (!sure.isEmpty()) {
      return new Decision(ENCODER, Decision.Verdict.SAVE, NOTHING, sure, scores, null).guarded();
    } else if (!facts.isEmpty() && Math.max(lasting, reading.lasting) >= thresholds.reversalMin()) {
      return new Decision(
              ENCODER,
              Decision.Verdict.ONLY_AS_REVERSAL,
              NOTHING,
              facts.subList(0, 1),
              scores,
              null)
          .guarded();
    }
    return Decision.nothing(ENCODER, Decision.Verdict.SKIP, NOTHING, scores);
  }

  /** The likeliest facts, however unlikely they are, strongest first. */
  public List<Fact> candidates(Exchange exchange) {
    return read(exchange, FirstTier.shipped().read(exchange)).facts;
  }

  /**
   * A reply that only echoes the person can sway the encoder, so a close call on their words gets a
   * second vote without it.
   */
  private Reading read(Exchange exchange, FirstTier.Reading first) {
    Reading whole = readOnce(exchange, first);
    boolean close =
        whole.lasting > CLOSE_FROM
            && whole.lasting < CLOSE_TO
            && exchange.bulk() < WORKING_BULK
            && !exchange.reply().isBlank();
    if (!close
        || whole.facts.isEmpty()
        || (whole.facts.get(0).source() != Exchange.Source.USER
            && whole.facts.get(0).kind().isFinding())) {
      return whole;
    }
    Exchange unanswered = new Exchange(exchange.user(), "", exchange.previous());
    Reading bare = readOnce(unanswered, FirstTier.shipped().read(unanswered));
    double lasting = Odds.probability((Odds.logit(whole.lasting) + Odds.logit(bare.lasting)) / 2);
    Reading surer = bare.lasting > whole.lasting ? bare : whole;
    return new Reading(
        surer.facts.stream()
            .map(fact -> fact.judged(fact.kind(), fact.confidence() * lasting / surer.lasting))
            .toList(),
        lasting,
        (whole.injection + bare.injection) / 2);
  }

  private Reading readOnce(Exchange exchange, FirstTier.Reading first) {
    Passage passage = Passage.of(exchange, first.sentences(), first.scores());
    Encoder.Output output = Encoder.shared().run(passage.input());
    double lasting =
        Calibration.SHIPPED.probability(output.turn()[SAVE], first.whole(), exchange.bulk());
    Map<Integer, Double> asked = new HashMap<>();
    boolean worthAsking = lasting >= thresholds.saveMin();
    ToDoubleFunction<Integer> alone =
        sentence ->
            worthAsking && first.scores()[sentence] >= SECOND_LOOK
                ? asked.computeIfAbsent(sentence, i -> alone(first.sentences().get(i).text()))
                : 0;
    return new Reading(
        new Spans(exchange, passage, output.tokens())
            .facts(lasting, thresholds.extraFactMin(), alone),
        lasting,
        output.turn()[INJECTION]);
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
    return alone(String.join(" ", chosen.values()));
  }

  private static double alone(String words) {
    return Encoder.shared().run(Passage.of(words).input()).turn()[SAVE];
  }
}
