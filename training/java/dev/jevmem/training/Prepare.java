package dev.jevmem.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Json;
import dev.jevmem.decide.Admission;
import dev.jevmem.decide.FirstTier;
import dev.jevmem.decide.LinearModel;
import dev.jevmem.decide.Passage;
import dev.jevmem.encoder.Input;
import dev.jevmem.eval.Case;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
  private static final int SPLICED = 8000;
  private static final int RECOMBINED = 16_000;
  private static final int SPLICED_HELD_OUT = 200;
  private static final Set<String> HELD_OUT_SOURCES =
      Set.of(
          "blittle/pressy",
          "jdx/mise",
          "IngoS11/EmailBuddy",
          "raman325/lock_code_manager",
          "ASRagab/optimize-anything",
          "chikachow/cyspbot");

  private final List<Example> turns = new ArrayList<>();
  private final List<ObjectNode> examples = new ArrayList<>();

  private Prepare() {}

  /** These authors and sources are for calibration and for choosing thresholds. */
  static boolean isHeldOut(String author) {
    return author.startsWith("validation") || HELD_OUT_SOURCES.contains(author);
  }

  /**
   * Arguments: the corpus folder, the real turns, the folder for the models, the file for the
   * examples.
   */
  public static void main(String[] args) throws IOException {
    Prepare prepare = new Prepare();
    prepare.readCorpus(Path.of(args[0]));
    if (Files.exists(Path.of(args[1]))) {
      Case.readAll(Path.of(args[1])).forEach(turn -> prepare.turns.add(Example.real(turn)));
    } else {
      System.err.println("warning: " + args[1] + " is missing, so no real turns are trained on");
    }
    prepare.trainFirstTier(Path.of(args[2]));
    try (Writer out =
        new OutputStreamWriter(
            new GZIPOutputStream(Files.newOutputStream(Path.of(args[3]))), UTF_8)) {
      for (ObjectNode example : prepare.examples) {
        out.write(Json.write(example) + "\n");
      }
    }
    System.err.println(prepare.turns.size() + " turns, " + prepare.examples.size() + " examples");
  }

  private void readCorpus(Path corpus) throws IOException {
    for (Path file : files(corpus.resolve("turns"))) {
      Case.readAll(file).forEach(turn -> turns.add(Example.written(author(file), turn)));
    }
    for (Path file : files(corpus.resolve("pairs"))) {
      for (String line : Files.readAllLines(file)) {
        JsonNode project = Json.MAPPER.readTree(line);
        examples.addAll(PairExamples.of(author(file), project));
        turns.addAll(
            isHeldOut(author(file)) ? List.of() : PairExamples.turns(author(file), project));
      }
    }
    for (Path file : files(corpus.resolve("admission"))) {
      Files.readAllLines(file)
          .forEach(line -> addAdmissions(Json.read(line, JsonNode.class), isHeldOut(author(file))));
    }
    for (Path file : files(corpus.resolve("crossed"))) {
      Files.readAllLines(file)
          .forEach(line -> examples.addAll(PairExamples.crossed(Json.read(line, JsonNode.class))));
    }
  }

  private void addAdmissions(JsonNode source, boolean heldOut) {
    for (JsonNode candidate : source.get("candidates")) {
      Admission.Verdict verdict =
          Admission.Verdict.valueOf(candidate.get("verdict").asText().toUpperCase(Locale.ROOT));
      examples.add(
          Json.object()
              .put("task", "admission")
              .put("heldOut", heldOut)
              .put("weight", 1.3)
              .put("admission", verdict.ordinal())
              .putPOJO(
                  "input",
                  Input.admission(source.get("source").asText(), candidate.get("text").asText())));
    }
  }

  private void trainFirstTier(Path models) throws IOException {
    List<Example> training = turns.stream().filter(turn -> !isHeldOut(turn.author())).toList();
    List<Example> heldOut = turns.stream().filter(turn -> isHeldOut(turn.author())).toList();
    LinearModel exchanges =
        save(LinearTrainer.exchanges(training), models.resolve("exchanges.bin"));
    FirstTier shipped =
        new FirstTier(
            save(LinearTrainer.sentences(training), models.resolve("sentences.bin")), exchanges);
    Stream.concat(
            heldOut.stream(), Splicer.splice(heldOut, SPLICED_HELD_OUT, new Random(2)).stream())
        .forEach(turn -> addTurn(turn, shipped));
    // The sentence model picks what the encoder reads, so it must not have seen the turns that it
    // picks from.
    List<Example> spliced = Splicer.splice(training, SPLICED, new Random(1));
    spliced.addAll(Splicer.recombine(training, RECOMBINED, new Random(3)));
    List<String> authors = training.stream().map(Example::author).distinct().sorted().toList();
    for (int fold = 0; fold < FOLDS; fold++) {
      int held = fold;
      Predicate<Example> inFold = turn -> authors.indexOf(turn.author()) % FOLDS == held;
      FirstTier blind =
          new FirstTier(
              new LinearModel(
                  LinearTrainer.sentences(training.stream().filter(inFold.negate()).toList())),
              exchanges);
      Stream.concat(training.stream(), spliced.stream())
          .filter(inFold)
          .forEach(turn -> addTurn(turn, blind));
    }
  }

  private static LinearModel save(byte[] weights, Path file) throws IOException {
    Files.write(file, weights);
    return new LinearModel(weights);
  }

  private void addTurn(Example turn, FirstTier firstTier) {
    FirstTier.Reading reading = firstTier.read(turn.exchange());
    Passage passage = Passage.of(turn.exchange(), reading.sentences(), reading.scores());
    examples.add(
        Json.object()
            .put("task", "turn")
            .put("heldOut", isHeldOut(turn.author()))
            .put("weight", turn.weight())
            .put("real", turn.real())
            .put("target", turn.target())
            .put("injection", turn.injection())
            .put("whole", reading.whole())
            .put("bulk", turn.exchange().bulk())
            .putPOJO("input", passage.input())
            .putPOJO("tags", tags(turn, passage)));
  }

  /**
   * For each token: 0 outside a fact, else its kind counted from 1, negative on a fact's first
   * token.
   */
  private static int[] tags(Example turn, Passage passage) {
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
    return tags;
  }

  static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  static String author(Path file) {
    return file.getFileName().toString().replace(".jsonl", "");
  }
}
