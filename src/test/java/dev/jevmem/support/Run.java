package dev.jevmem.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.cli.Jevmem;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;

/** What a command printed, and its exit code. */
public record Run(int code, String out, String err) {

  public static Run of(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int code =
        Jevmem.run(
            new PrintWriter(out, true),
            new PrintWriter(err, true),
            Stream.of(args).map(String::valueOf).toArray(String[]::new));
    return new Run(code, out.toString(), err.toString());
  }

  public Run ok() {
    assertEquals(0, code, err);
    return this;
  }

  public List<JsonNode> json() {
    return out.lines().map(line -> Json.read(line, JsonNode.class)).toList();
  }

  public List<String> field(String name) {
    return json().stream().map(line -> line.path(name).asText()).toList();
  }
}
