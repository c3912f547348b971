package dev.jevmem.recall;

import dev.jevmem.base.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Scores rows by the telling words that they share with a prompt. */
final class WordIndex {
  private final Map<String, List<Integer>> rowsWith = new HashMap<>();
  private final double[] rowWeights;

  WordIndex(List<Set<String>> stems) {
    rowWeights = new double[stems.size()];
    for (int row = 0; row < stems.size(); row++) {
      for (String stem : stems.get(row)) {
        rowsWith.computeIfAbsent(stem, unused -> new ArrayList<>()).add(row);
      }
    }
    rowsWith.values().forEach(rows -> rows.forEach(row -> rowWeights[row] += weight(rows.size())));
  }

  /**
   * A word counts for less the more rows have it. The padding keeps this steady in a small file.
   */
  private double weight(int rows) {
    return Math.log(1 + (rowWeights.length + 20.0) / Math.max(1, rows));
  }

  /** For each row, from 0 to 1: the geometric mean of the shares of prompt and row that match. */
  double[] scores(String prompt) {
    double[] scores = new double[rowWeights.length];
    double promptWeight = 0;
    for (String stem : Words.stems(prompt)) {
      List<Integer> rows = rowsWith.getOrDefault(stem, List.of());
      double weight = weight(rows.size());
      promptWeight += weight;
      rows.forEach(row -> scores[row] += weight);
    }
    for (int row = 0; row < scores.length; row++) {
      scores[row] = scores[row] == 0 ? 0 : scores[row] / Math.sqrt(promptWeight * rowWeights[row]);
    }
    return scores;
  }
}
