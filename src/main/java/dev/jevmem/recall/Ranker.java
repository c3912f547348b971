package dev.jevmem.recall;

import dev.jevmem.base.Words;
import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;
import dev.jevmem.memory.Document;
import dev.jevmem.memory.MemoryFile;
import dev.jevmem.memory.Row;
import dev.jevmem.state.Embeddings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Ranks the live rows and hand-written bullets by meaning and by words together. */
public final class Ranker {
  private static final double WORD_WEIGHT = 0.3;
  private static final int READ_CHARS = 20_000;
  private static final int ONE_EMBEDDING_CHARS = 400;
  // Stands in for the similarity of a row that there was no time to embed.
  private static final double UNKNOWN_SIMILARITY = 0.2;

  private final MemoryFile file;
  private final Embeddings embeddings;
  private String stamp = "";
  private List<Row> rows = List.of();
  private Map<String, Set<String>> stems = Map.of();
  private WordIndex words = new WordIndex(List.of());
  private float[][] vectors = new float[0][];

  public Ranker(MemoryFile file, Embeddings embeddings) {
    this.file = file;
    this.embeddings = embeddings;
  }

  /** The rows that may be served, as the file is now. */
  public List<Row> rows() throws IOException {
    String current = file.stamp();
    if (!current.equals(stamp)) {
      Document document = file.read();
      rows = document.remembered();
      Map<String, Set<String>> known = stems;
      stems = new HashMap<>();
      words =
          new WordIndex(
              rows.stream()
                  .map(
                      row ->
                          stems.computeIfAbsent(
                              row.text(),
                              text ->
                                  known.containsKey(text) ? known.get(text) : Words.stems(text)))
                  .toList());
      vectors = new float[rows.size()][];
      stamp = current;
    }
    return rows;
  }

  /**
   * The rows that score at least {@code least} or share a word, best first. Rows are embedded,
   * likeliest first, for at most {@code patience}.
   */
  public List<Hit> rank(String prompt, double least, Duration patience) throws IOException {
    if (rows().isEmpty() || prompt.isBlank()) {
      return List.of();
    }
    String text =
        prompt.length() <= READ_CHARS
            ? prompt
            : prompt.substring(0, READ_CHARS / 2)
                + " "
                + prompt.substring(prompt.length() - READ_CHARS / 2);
    double[] shared = words.scores(text);
    List<float[]> meanings = meanings(text.strip());
    embed(shared, patience);
    List<Hit> hits = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      double similarity = vectors[i] == null ? UNKNOWN_SIMILARITY + shared[i] / 2 : 0;
      for (int m = 0; vectors[i] != null && m < meanings.size(); m++) {
        similarity = Math.max(similarity, Embeddings.similarity(meanings.get(m), vectors[i]));
      }
      double score = (similarity + WORD_WEIGHT * shared[i]) / (1 + WORD_WEIGHT);
      if (score >= least || shared[i] > 0) {
        hits.add(new Hit(rows.get(i), score));
      }
    }
    hits.sort(Comparator.comparingDouble(Hit::score).reversed());
    return hits;
  }

  /** In a long prompt, the request is at the start or at the end. */
  private static List<float[]> meanings(String text) {
    List<String> parts =
        text.length() <= ONE_EMBEDDING_CHARS
            ? List.of(text)
            : List.of(
                text.substring(0, ONE_EMBEDDING_CHARS),
                text.substring(text.length() - ONE_EMBEDDING_CHARS / 2));
    return parts.stream()
        .map(part -> Encoder.shared().run(Input.prompt(part)).embedding())
        .toList();
  }

  private void embed(double[] shared, Duration patience) {
    List<Integer> missing = new ArrayList<>();
    for (int i = 0; i < vectors.length; i++) {
      if (vectors[i] == null) {
        missing.add(i);
      }
    }
    missing.sort(Comparator.comparingDouble(i -> -shared[i]));
    long deadline = System.nanoTime() + patience.toNanos();
    for (int i : missing) {
      String text = rows.get(i).text();
      vectors[i] =
          System.nanoTime() < deadline ? embeddings.of(text) : embeddings.known(text).orElse(null);
    }
  }
}
