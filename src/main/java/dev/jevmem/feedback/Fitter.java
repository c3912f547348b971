package dev.jevmem.feedback;

import dev.jevmem.base.Kind;
import dev.jevmem.base.Times;
import dev.jevmem.base.Words;
import dev.jevmem.decide.EmbeddedDecider;
import dev.jevmem.decide.Fact;
import dev.jevmem.decide.Taste;
import dev.jevmem.decide.Thresholds;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.state.Labels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns a person's {@link Taste} from their labels, and measures it on labels that it did not
 * learn from.
 */
public final class Fitter {
  public static final int ENOUGH_LABELS = 40;
  private static final int FOLDS = 10;
  private static final int STEPS = 1200;
  private static final double RATE = 0.8;
  // Draws the weights towards the shipped model. A few dozen labels cannot outweigh it everywhere.
  private static final double PULL = 0.02;
  private static final int LEAST_RENAMINGS = 3;

  private final double saveMin;
  private final List<Sample> samples = new ArrayList<>();

  private record Sample(Fact fact, double[] features, @Nullable Kind wanted) {}

  public Fitter(List<Labels.Label> labels, Thresholds thresholds) {
    this.saveMin = thresholds.saveMin();
    EmbeddedDecider decider = new EmbeddedDecider(thresholds, Optional::empty);
    for (Labels.Label label : labels) {
      Set<String> row = Words.stems(label.row());
      decider.candidates(label.exchange()).stream()
          .max(
              Comparator.comparingLong(
                  fact -> Words.stems(fact.words()).stream().filter(row::contains).count()))
          .ifPresent(fact -> samples.add(new Sample(fact, Taste.features(fact), label.kind())));
    }
  }

  /** The errors before are the shipped model's. Those after are cross-validated. */
  public Labels.Fit fit() {
    int before = 0;
    int after = 0;
    for (int fold = 0; fold < FOLDS; fold++) {
      int held = fold;
      Taste taste =
          learn(
              IntStream.range(0, samples.size())
                  .filter(i -> i % FOLDS != held)
                  .mapToObj(samples::get)
                  .toList());
      for (int i = fold; i < samples.size(); i += FOLDS) {
        Sample sample = samples.get(i);
        before += isWrong(sample.fact, sample.wanted) ? 1 : 0;
        after += isWrong(taste.adjust(sample.fact, sample.features), sample.wanted) ? 1 : 0;
      }
    }
    return new Labels.Fit(Times.now(), samples.size(), before, after, learn(samples));
  }

  private boolean isWrong(Fact fact, @Nullable Kind wanted) {
    return (fact.confidence() >= saveMin ? fact.kind() : null) != wanted;
  }

  /** Logistic regression by gradient descent, starting from the shipped model's own odds. */
  private Taste learn(List<Sample> training) {
    Taste taste =
        new Taste(
            Encoder.version(),
            new double[samples.isEmpty() ? 0 : samples.get(0).features.length],
            renamings(training));
    double[] weights = taste.weights();
    for (int step = 0; step < STEPS && !training.isEmpty(); step++) {
      double[] slope = new double[weights.length];
      for (Sample sample : training) {
        double error =
            taste.adjust(sample.fact, sample.features).confidence()
                - (sample.wanted == null ? 0 : 1);
        Arrays.setAll(slope, i -> slope[i] + error * sample.features[i]);
      }
      Arrays.setAll(
          weights, i -> weights[i] - RATE * (slope[i] + PULL * weights[i]) / training.size());
    }
    return taste;
  }

  /** A kind is renamed when the person has mostly called it one other thing. */
  private static Map<Kind, Kind> renamings(List<Sample> training) {
    Map<Kind, Kind> renamings = new EnumMap<>(Kind.class);
    for (Kind found : Kind.values()) {
      List<Kind> wanted =
          training.stream()
              .filter(sample -> sample.fact.kind() == found)
              .map(Sample::wanted)
              .filter(Objects::nonNull)
              .toList();
      for (Kind other : Kind.values()) {
        int times = Collections.frequency(wanted, other);
        if (other != found && times >= LEAST_RENAMINGS && 3 * times >= 2 * wanted.size()) {
          renamings.put(found, other);
        }
      }
    }
    return renamings;
  }
}
