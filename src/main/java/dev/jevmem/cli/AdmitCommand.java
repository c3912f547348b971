package dev.jevmem.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.decide.Admission;
import dev.jevmem.memory.RowFormat;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.remote.Remote;
import dev.jevmem.state.Calls;
import dev.jevmem.state.State;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "admit",
    description =
        "Judge whether candidate lines are supported by their sources, last, and keep their certainty.")
final class AdmitCommand extends ProjectCommand {
  private static final int MAX_MEBIBYTES = 64;
  private static final int MAX_SOURCE = 100_000;
  private static final int MAX_CANDIDATE = 1000;

  @Parameters(
      paramLabel = "FILE",
      description = "A JSON list of {id, source, candidate}, each with an optional `expected`.")
  Path file;

  @Override
  void run() throws IOException {
    JsonNode cases = read();
    Project project = project();
    int expected = 0;
    int matches = 0;
    int falseSaves = 0;
    try (State state = State.openIfThere(project)) {
      Remote judge =
          new Remote(
              project,
              Config.load(project),
              new Calls(state.database()),
              warning -> err().println("warning: " + warning));
      for (JsonNode each : cases) {
        Admission admission =
            judge.admit(each.get("source").asText(), each.get("candidate").asText());
        String decision = admission.verdict().decision;
        String wanted = expected(each);
        expected += wanted.isEmpty() ? 0 : 1;
        matches += wanted.equals(decision) ? 1 : 0;
        falseSaves +=
            decision.equals("save") && !wanted.isEmpty() && !wanted.equals("save") ? 1 : 0;
        print(
            Json.object()
                .<ObjectNode>set("id", each.get("id"))
                .put("decision", decision)
                .put("reason", admission.verdict().reason)
                .put("judge", admission.judge())
                .put("probability", admission.probability()),
            String.format(
                "%s  %-5s  %s%s",
                RowFormat.oneLine(each.get("id").asText()),
                decision,
                admission.verdict().reason,
                wanted.isEmpty() || wanted.equals(decision) ? "" : "  (expected " + wanted + ")"));
      }
    }
    if (expected > 0) {
      (json ? err() : out())
          .println("agreement " + matches + "/" + expected + ", false saves " + falseSaves);
    }
  }

  private static String expected(JsonNode each) {
    return each.path("expected").asText("").strip().toLowerCase(Locale.ROOT);
  }

  /** The whole file is checked before any of it is judged, or sent anywhere. */
  private JsonNode read() throws IOException {
    JsonNode cases;
    try {
      cases =
          Json.MAPPER
              .reader()
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(AtomicFiles.read(file, MAX_MEBIBYTES, "split it into several files"));
    } catch (JsonProcessingException e) {
      throw new Failure(file + " " + Json.problem(e) + "; it must be one list of cases", e);
    }
    if (!cases.isArray() || cases.isEmpty()) {
      throw new Failure(
          file + " holds no list of cases; write [{\"id\": …, \"source\": …, \"candidate\": …}]");
    }
    Set<String> ids = new HashSet<>();
    for (JsonNode each : cases) {
      String id = each.path("id").asText("");
      require(!id.isBlank() && !ids.contains(id), ids, "an \"id\" of its own");
      require(
          isText(each.path("source"), MAX_SOURCE),
          ids,
          "a \"source\" of 1 to " + MAX_SOURCE + " characters");
      require(
          isText(each.path("candidate"), MAX_CANDIDATE),
          ids,
          "a \"candidate\" of 1 to " + MAX_CANDIDATE + " characters");
      require(
          expected(each).matches("save|skip|defer|"),
          ids,
          "an \"expected\" of save, skip or defer, or none");
      ids.add(id);
    }
    return cases;
  }

  private static boolean isText(JsonNode value, int most) {
    return value.isTextual() && !value.asText().isBlank() && value.asText().length() <= most;
  }

  private void require(boolean holds, Set<String> before, String what) {
    if (!holds) {
      throw new Failure(
          file + ": case " + (before.size() + 1) + " needs " + what + "; nothing was judged");
    }
  }
}
