package dev.jevmem.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.decide.LinearModel;
import dev.jevmem.decide.Passage;
import dev.jevmem.decide.Sentence;
import dev.jevmem.eval.Case;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * Trains the first tier, and writes the encoder's examples as token ids. Splitting and tokenising
 * are the product's own code, so training sees exactly what the product will.
 */
public final class Prepare {
  private static final int FOLDS = 3;

  private static final int SPLICED = 6000;
  private static final Set<String> HELD_OUT_SOURCES =
      Set.of(
          "blittle/pressy",
          "jdx/mise",
          "IngoS11/EmailBuddy",
          "raman325/lock_code_manager",
          "ASRagab/optimize-anything",
          "chikachow/cyspbot");

  private Prepare() {}

  /** These authors and sources are for calibration and for choosing thresholds. */
  static boolean isHeldOut(String author) {
    return author.startsWith("validation") || HELD_OUT_SOURCES.contains(author);
  }

  /**
   * Arguments: the corpus folder, the real turns, where the linear model goes, where the examples
   * go.
   */
  public static void main(String[] args) throws IOException {
    List<Example> turns = new ArrayList<>();
    List<ObjectNode> examples = new ArrayList<>();
    for (Path file : files(Path.of(args[0], "turns"))) {
      Case.readAll(file).forEach(turn -> turns.add(Example.written(author(file), turn)));
    }
    for (Path file : files(Path.of(args[0], "pairs"))) {
      for (String line : Files.readAllLines(file)) {
        JsonNode project = Json.MAPPER.readTree(line);
        examples.addAll(PairExamples.of(author(file), project));
        turns.addAll(
            isHeldOut(author(file)) ? List.of() : PairExamples.turns(author(file), project));
      }
    }
    if (Files.exists(Path.of(args[1]))) {
      Case.readAll(Path.of(args[1])).forEach(turn -> turns.add(Example.real(turn)));
    } else {
      System.err.println("warning: " + args[1] + " is missing, so no real turns are trained on");
    }
    List<Example> training = turns.stream().filter(turn -> !isHeldOut(turn.author())).toList();
    byte[] weights = LinearTrainer.train(training);
    Files.write(Path.of(args[2]), weights);
    LinearModel shipped = new LinearModel(weights);
    turns.stream()
        .filter(turn -> isHeldOut(turn.author()))
        .forEach(turn -> examples.add(example(turn, shipped)));
    List<Example> spliced = Splicer.splice(training, SPLICED, new Random(1));
    // The first tier picks the encoder's sentences. It must not have seen the turns that it picks
    // from.
    List<String> authors = training.stream().map(Example::author).distinct().sorted().toList();
    for (int fold = 0; fold < FOLDS; fold++) {
      int held = fold;
      Predicate<Example> inFold = turn -> authors.indexOf(turn.author()) % FOLDS == held;
      LinearModel model =
          new LinearModel(LinearTrainer.train(training.stream().filter(inFold.negate()).toList()));
      Stream.concat(training.stream(), spliced.stream())
          .filter(inFold)
          .forEach(turn -> examples.add(example(turn, model)));
    }
    try (PrintWriter out =
        new PrintWriter(
            new GZIPOutputStream(Files.newOutputStream(Path.of(args[3]))), false, UTF_8)) {
      examples.forEach(example -> out.println(Json.write(example)));
    }
    System.err.println(turns.size() + " turns, " + examples.size() + " examples");
  }

  private static ObjectNode example(Example turn, LinearModel model) {
    List<Sentence> sentences = Sentence.split(turn.exchange());
    double[] scores = model.score(sentences, turn.exchange());
    Passage passage = Passage.of(turn.exchange(), sentences, scores);
    // For each token: 0 outside a fact, else its kind counted from 1, negative on a fact's first
    // token.
    int[] tags = new int[passage.input().ids().length];
    for (Example.Span span : turn.spans()) {
      int sign = -1;
      for (Passage.Piece piece : passage.pieces()) {
        for (int i = 0;
            piece.sentence().source() == span.source() && i < piece.tokens().size();
            i++) {
          if (piece.tokens().get(i).end() > span.start()
              && piece.tokens().get(i).start() < span.end()) {
            tags[piece.firstToken() + i] = sign * (span.kind().ordinal() + 1);
            sign = 1;
          }
        }
      }
    }
    return Json.object()
        .put("task", "turn")
        .put("heldOut", isHeldOut(turn.author()))
        .put("weight", turn.weight())
        .put("real", turn.real())
        .put("target", turn.target())
        .put("injection", turn.injection())
        .put("linear", Arrays.stream(scores).max().orElse(0))
        .putPOJO("input", passage.input())
        .putPOJO("tags", tags);
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static String author(Path file) {
    return file.getFileName().toString().replace(".jsonl", "");
  }
}
