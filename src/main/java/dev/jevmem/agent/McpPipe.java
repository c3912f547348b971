package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Hands the SDK one request at a time. Alone, its stdio transport closes on a line that it cannot
 * parse, drops answers that are still owed at the end of input, and holds back any request that
 * comes before {@code initialize}, as Claude Code's {@code server/discover} does.
 */
final class McpPipe {
  private static final Set<String> METHODS =
      Set.of("initialize", "ping", "tools/list", "tools/call", "logging/setLevel");
  private static final int ANSWER_MINUTES = 10;

  private final BufferedReader in;
  private final OutputStream out;
  private final Pipe toServer = Pipe.open();
  private final Semaphore answered = new Semaphore(0);
  private boolean initialized;

  McpPipe(InputStream in, OutputStream out) throws IOException {
    this.in = new BufferedReader(new InputStreamReader(in, UTF_8));
    this.out = out;
  }

  InputStream requests() {
    return Channels.newInputStream(toServer.source());
  }

  /** The transport flushes once for each message. */
  OutputStream answers() {
    return new ByteArrayOutputStream() {
      @Override
      public void flush() throws IOException {
        writeTo(out);
        out.flush();
        reset();
        answered.release();
      }
    };
  }

  void pump() throws IOException, InterruptedException {
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      try {
        if (!line.isBlank()) {
          pass(Json.MAPPER.readTree(line));
        }
      } catch (JsonProcessingException e) {
        refuse(null, -32700, "Parse error");
      }
    }
  }

  private void pass(JsonNode message) throws IOException, InterruptedException {
    String method = message.path("method").asText("");
    JsonNode id = message.get("id");
    if (method.isEmpty()
        || !message.has("jsonrpc")
        || (id != null && !id.isTextual() && !id.isIntegralNumber())) {
      refuse(null, -32600, "Invalid request");
    } else if (id == null) {
      return;
    } else if (!METHODS.contains(method)) {
      refuse(id, -32601, "Method not found: " + method);
    } else if (!initialized && !method.equals("initialize")) {
      refuse(id, -32600, "Send initialize first");
    } else {
      forward(message);
      if (!answered.tryAcquire(ANSWER_MINUTES, TimeUnit.MINUTES)) {
        throw new Failure("the MCP server gave no answer to " + method + "; start it again");
      }
      if (!initialized) {
        initialized = true;
        forward(Json.object().put("jsonrpc", "2.0").put("method", "notifications/initialized"));
      }
    }
  }

  private void forward(JsonNode message) throws IOException {
    Channels.newOutputStream(toServer.sink()).write((Json.write(message) + "\n").getBytes(UTF_8));
  }

  private void refuse(@Nullable JsonNode id, int code, String reason) throws IOException {
    ObjectNode answer = Json.object().put("jsonrpc", "2.0").set("id", id);
    answer.putObject("error").put("code", code).put("message", reason);
    out.write((Json.write(answer) + "\n").getBytes(UTF_8));
    out.flush();
  }
}
