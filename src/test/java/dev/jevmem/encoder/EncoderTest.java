package dev.jevmem.encoder;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.state.Embeddings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EncoderTest {

  /** The samples are the outputs of the trained model in PyTorch, before it was cut to 8 bits. */
  @ParameterizedTest
  @ValueSource(strings = {"turn", "relation", "embedding"})
  void javaGivesTheTrainedModelsOutputs(String head) throws IOException {
    List<Double> gaps = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of("src/test/resources/encoder-samples.jsonl"))) {
      JsonNode sample = Json.read(line, JsonNode.class);
      if (sample.get("head").asText().equals(head)) {
        Encoder.Output output =
            Encoder.shared().run(Json.MAPPER.treeToValue(sample.get("input"), Input.class));
        float[] got =
            Map.of(
                    "turn",
                    output.turn(),
                    "relation",
                    output.relation(),
                    "embedding",
                    output.embedding())
                .get(head);
        gaps.add(
            IntStream.range(0, got.length)
                .mapToDouble(i -> Math.abs(got[i] - sample.get("output").get(i).asDouble()))
                .max()
                .orElseThrow());
      }
    }
    Collections.sort(gaps);
    assertEquals(20, gaps.size());
    assertTrue(gaps.get(10) < 0.025 && gaps.get(18) < 0.15, gaps.toString());
  }

  @Test
  void javaGivesTheTrainedTopics() throws IOException {
    List<String> samples = Files.readAllLines(Path.of("src/test/resources/topic-samples.jsonl"));
    assertEquals(20, samples.size());
    for (String line : samples) {
      JsonNode sample = Json.read(line, JsonNode.class);
      double cosine =
          Embeddings.similarity(
              Topics.shared().of(Json.MAPPER.treeToValue(sample.get("ids"), long[].class)),
              Json.MAPPER.treeToValue(sample.get("output"), float[].class));
      assertEquals(1, cosine, 0.02);
    }
  }

  @Test
  void wordsBecomeBertsPiecesAndKeepTheirPlaces() {
    String text = "**Café** unaffable, 12!";
    List<WordPiece.Token> tokens = WordPiece.tokens(text, 99);
    assertEquals(
        List.of(7668, 14477, 20961, 3468, 1010, 2260, 999),
        tokens.stream().map(WordPiece.Token::id).toList());
    assertEquals("unaffable", text.substring(tokens.get(2).start(), tokens.get(2).end()));
  }

  @Test
  void theGlossaryNamesRolesButLeavesEverydayWords() {
    assertEquals(
        "go with Go language and github actions ci, not Jenkins",
        Glossary.annotate("go with Go and github actions, not Jenkins"));
  }
}
