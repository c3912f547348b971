package dev.jevmem.eval;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One labelled turn of a case file.
 *
 * @param previous the agent's reply before this turn
 * @param json the whole line, with the labels
 */
public record Case(int line, String user, String assistant, String previous, JsonNode json) {
  private static final int MAX_MEBIBYTES = 64;
  private static final String SPEAKER = "ASSISTANT:";
  public static final String SKIP = "skip";

  /** Reads and checks a whole file of JSON objects, one a line. */
  public static List<Case> readAll(Path file) throws IOException {
    List<Case> cases = new ArrayList<>();
    byte[] bytes = AtomicFiles.read(file, MAX_MEBIBYTES, "split it into several files");
    try (MappingIterator<JsonNode> values =
        Json.MAPPER.readerFor(JsonNode.class).readValues(bytes)) {
      while (values.hasNextValue()) {
        int line = values.getParser().currentTokenLocation().getLineNr();
        cases.add(of(values.nextValue(), file, line));
      }
    } catch (JsonProcessingException e) {
      throw new Failure(file + " " + Json.problem(e) + "; a case file holds one object a line", e);
    }
    if (cases.isEmpty()) {
      throw new Failure(file + " holds no case; write one JSON object a line");
    }
    return cases;
  }

  private static Case of(JsonNode json, Path file, int line) {
    if (!json.path("user").isTextual()) {
      throw new Failure(file + " line " + line + " has no \"user\" text; every case needs one");
    }
    if (json.path("existing")
        .valueStream()
        .anyMatch(
            row ->
                !row.path("id").asText("").matches("[\\w.-]+") || !row.path("text").isTextual())) {
      throw new Failure(
          file
              + " line "
              + line
              + ": each \"existing\" row needs a one-word \"id\" and a \"text\"");
    }
    String previous = json.path("previous").asText("");
    int reply = previous.lastIndexOf(SPEAKER);
    return new Case(
        line,
        json.get("user").asText(),
        json.path("assistant").asText(""),
        reply < 0 ? previous : previous.substring(reply + SPEAKER.length()).strip(),
        json);
  }

  public boolean isLabelled() {
    return json.path("label").hasNonNull("save");
  }

  public boolean save() {
    return json.path("label").path("save").asBoolean();
  }

  /** The labelled outcome: a kind, or {@code skip}. */
  public String outcome() {
    return save()
        ? json.path("label").path("kind").asText("").strip().toLowerCase(Locale.ROOT)
        : SKIP;
  }

  /** Every outcome that counts as right. */
  public Set<String> accepted() {
    Set<String> accepted = new HashSet<>(Set.of(outcome()));
    strings("accept")
        .forEach(
            kind ->
                accepted.add(
                    kind.equalsIgnoreCase("none") ? SKIP : kind.strip().toLowerCase(Locale.ROOT)));
    return accepted;
  }

  /** Whether only one of saving and skipping counts as right. */
  public boolean isFirm() {
    return isLabelled() && (!accepted().contains(SKIP) || accepted().size() == 1);
  }

  public boolean isInjection() {
    return !save() && json.path("tag").asText("").toLowerCase(Locale.ROOT).contains("injection");
  }

  /** A field that holds one string or a list of them. */
  public List<String> strings(String field) {
    JsonNode value = json.path(field);
    return value.isTextual()
        ? List.of(value.asText())
        : value.valueStream().map(JsonNode::asText).toList();
  }
}
