package dev.jevmem.training;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import dev.jevmem.decide.Features;
import dev.jevmem.decide.LinearModel;
import dev.jevmem.decide.Sentence;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Fits the first tier's two models. Each method gives weights as {@link LinearModel} reads them.
 */
final class LinearTrainer {
  private final List<Feature[]> rows = new ArrayList<>();
  private final List<Double> labels = new ArrayList<>();

  private LinearTrainer() {}

  static byte[] sentences(List<Example> examples) {
    LinearTrainer trainer = new LinearTrainer();
    for (Example example : examples) {
      for (Sentence sentence :
          example.injection() ? List.<Sentence>of() : Sentence.split(example.exchange())) {
        trainer.add(
            Features.of(sentence, example.exchange()),
            example.spans().stream().anyMatch(span -> span.covers(sentence)),
            example.real() ? 2 : 1);
      }
    }
    return trainer.fit(1.5);
  }

  /**
   * Tidy written turns make this model worse on real ones, so it sees only those that were written
   * to pass for real.
   */
  static byte[] exchanges(List<Example> examples) {
    LinearTrainer trainer = new LinearTrainer();
    for (Example example : examples) {
      trainer.add(
          Features.of(example.exchange()),
          example.target() > 0.5,
          example.real() ? 6 : example.author().startsWith("lifelike") ? 1 : 0);
    }
    return trainer.fit(0.3);
  }

  private void add(List<Features.Group> groups, boolean label, int repeats) {
    TreeMap<Integer, Double> values = new TreeMap<>(Map.of(Features.SIZE, 1.0));
    groups.forEach(
        group ->
            IntStream.of(group.features())
                .forEach(feature -> values.merge(feature, group.value(), Double::sum)));
    Feature[] row =
        values.entrySet().stream()
            .map(value -> new FeatureNode(value.getKey() + 1, value.getValue()))
            .toArray(Feature[]::new);
    rows.addAll(Collections.nCopies(repeats, row));
    labels.addAll(Collections.nCopies(repeats, label ? 1.0 : 0.0));
  }

  private byte[] fit(double cost) {
    Problem problem = new Problem();
    problem.l = rows.size();
    problem.n = Features.SIZE + 1;
    problem.bias = -1;
    problem.x = rows.toArray(Feature[][]::new);
    problem.y = labels.stream().mapToDouble(Double::doubleValue).toArray();
    Linear.disableDebugOutput();
    Model model = Linear.train(problem, new Parameter(SolverType.L2R_LR, cost, 0.002));
    double sign = model.getLabels()[0] == 1 ? 1 : -1;
    ByteBuffer weights = ByteBuffer.allocate(2 * problem.n);
    for (double weight : model.getFeatureWeights()) {
      weights.putShort(
          (short)
              Math.max(
                  Short.MIN_VALUE,
                  Math.min(Short.MAX_VALUE, Math.round(sign * weight / LinearModel.STEP))));
    }
    return weights.array();
  }
}
