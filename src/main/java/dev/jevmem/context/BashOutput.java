package dev.jevmem.context;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.drawer.Drawer;
import dev.jevmem.sieve.Sieve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Sieves the result of Claude Code's Bash tool. Its {@code stdout} usually holds both streams. */
final class BashOutput {
  private static final String SAVED_PATH = "persistedOutputPath";
  private static final int MOST_SAVED_BYTES = 4 << 20;
  private static final int MOST_IN_PLACE_OF_PREVIEW = 8000;

  private BashOutput() {}

  /** The response to show in place of the tool's own. */
  static Optional<JsonNode> sieved(Session session, JsonNode input, ObjectNode response)
      throws IOException {
    String command = input.path("command").asText("");
    if (!Sieve.suits(command)
        || response.path("isImage").asBoolean()
        || response.path("interrupted").asBoolean()
        || response.hasNonNull("backgroundTaskId")) {
      return Optional.empty();
    }
    boolean outShortened = shorten(session, command, response, "stdout");
    boolean errShortened = shorten(session, command, response, "stderr");
    return outShortened || errShortened ? Optional.of(response) : Optional.empty();
  }

  private static boolean shorten(Session session, String command, ObjectNode response, String field)
      throws IOException {
    // Past 30,000 characters, Claude Code saves the output and shows only its start. The sieved
    // whole tells more, as the summary is at the end, but it must not be much longer.
    boolean previewed = field.equals("stdout") && response.hasNonNull(SAVED_PATH);
    String text =
        previewed
            ? saved(Path.of(response.get(SAVED_PATH).asText()))
            : response.path(field).asText("");
    if (text.length() < Cut.LEAST_SAVING || !session.mayStore()) {
      return false;
    }
    String id = Drawer.newId();
    Cut cut = Cut.of(id, text, session.terms(command), 0, Integer.MAX_VALUE).orElse(null);
    if (cut == null
        || cut.saving() < Cut.LEAST_SAVING
        || (previewed && text.length() - cut.saving() > MOST_IN_PLACE_OF_PREVIEW)) {
      return false;
    }
    session.save(
        List.of(new Drawer.Entry(id, Switch.SIEVE.key(), command, cut.original(), cut.saving())));
    response.put(field, cut.applyTo(text));
    if (previewed) {
      response.remove(List.of(SAVED_PATH, "persistedOutputSize"));
    }
    return true;
  }

  private static String saved(Path file) throws IOException {
    return Files.isRegularFile(file) && Files.size(file) <= MOST_SAVED_BYTES
        ? new String(Files.readAllBytes(file), UTF_8)
        : "";
  }
}
