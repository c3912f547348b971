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
import java.util.Arrays;
import java.util.List;

/** Fits the first tier: logistic regression on whether a sentence lies in a fact. */
final class LinearTrainer {
  private static final double COST = 3;
  // Real turns are few, and they are what the model will meet.
  private static final int REAL_REPEATS = 2;

  private LinearTrainer() {}

  /** The weights, as {@link LinearModel} reads them. */
  static byte[] train(List<Example> examples) {
    List<Feature[]> rows = new ArrayList<>();
    List<Double> labels = new ArrayList<>();
    for (Example example : examples) {
      for (Sentence sentence : Sentence.split(example.exchange())) {
        Feature[] row = row(Features.of(sentence, example.exchange()));
        boolean carries = example.spans().stream().anyMatch(span -> span.covers(sentence));
        for (int i = 0; i < (example.real() ? REAL_REPEATS : 1) && !example.injection(); i++) {
          rows.add(row);
          labels.add(carries ? 1.0 : 0.0);
        }
      }
    }
    Problem problem = new Problem();
    problem.l = rows.size();
    problem.n = Features.SIZE + 1;
    problem.bias = -1;
    problem.x = rows.toArray(Feature[][]::new);
    problem.y = labels.stream().mapToDouble(Double::doubleValue).toArray();
    Linear.disableDebugOutput();
    Model model = Linear.train(problem, new Parameter(SolverType.L2R_LR, COST, 0.001));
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

  private static Feature[] row(int[] features) {
    double value = 1 / Math.sqrt(features.length);
    Feature[] row = new Feature[features.length + 1];
    Arrays.setAll(
        row,
        i ->
            i < features.length
                ? new FeatureNode(features[i] + 1, value)
                : new FeatureNode(Features.SIZE + 1, 1));
    return row;
  }
}
