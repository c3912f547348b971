package dev.jevmem.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.encoder.Topics;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Writes each text that has searches, and those searches, as the token ids that history makes. */
public final class PrepareTopics {
  private record Searched(boolean heldOut, List<long[]> passages, List<long[]> searches) {}

  private PrepareTopics() {}

  /** Arguments: the corpus folder, the file for the examples. */
  public static void main(String[] args) throws IOException {
    List<Searched> examples = new ArrayList<>();
    for (String folder : List.of("turns", "pairs", "searches")) {
      for (Path file : Prepare.files(Path.of(args[0], folder))) {
        boolean heldOut = Prepare.isHeldOut(Prepare.author(file));
        for (String line : Files.readAllLines(file)) {
          Json.read(line, JsonNode.class)
              .findParents("searches")
              .forEach(text -> examples.add(example(text, heldOut)));
        }
      }
    }
    try (Writer out =
        new OutputStreamWriter(
            new GZIPOutputStream(Files.newOutputStream(Path.of(args[1]))), UTF_8)) {
      for (Searched example : examples) {
        out.write(Json.write(example) + "\n");
      }
    }
    System.err.println(examples.size() + " texts with searches");
  }

  /** A row has a {@code text} where an exchange has a {@code user}. */
  private static Searched example(JsonNode text, boolean heldOut) {
    return new Searched(
        heldOut,
        Topics.passages(
            text.path(text.has("user") ? "user" : "text").asText(),
            text.path("assistant").asText("")),
        text.get("searches").valueStream().map(search -> Topics.query(search.asText())).toList());
  }
}
