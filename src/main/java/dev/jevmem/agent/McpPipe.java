package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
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
  private static final int MAX_LINE_BYTES = 4 << 20;
  private static final int ANSWER_MINUTES = 10;

  private final InputStream in;
  private final OutputStream out;
  private final Pipe toServer = Pipe.open();
  private final Semaphore answered = new Semaphore(0);
  private boolean initialized;

  McpPipe(InputStream in, OutputStream out) throws IOException {
    this.in = new BufferedInputStream(in);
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
    for (byte[] line = nextLine(); line != null; line = nextLine()) {
      if (line.length > MAX_LINE_BYTES) {
        refuse(null, -32600, "The request is longer than 4 MiB; send less");
        continue;
      }
      try {
        JsonNode message =
            Json.MAPPER.readTree(new String(line, UTF_8).replaceFirst("^\uFEFF", ""));
        if (!message.isMissingNode()) {
          pass(message);
        }
      } catch (JsonProcessingException e) {
        refuse(null, -32700, "Parse error: the request " + Json.problem(e));
      }
    }
  }

  /** Null at the end of input. A line that is too long is cut just past the limit. */
  private byte @Nullable [] nextLine() throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int next = in.read();
    for (; next >= 0 && next != '\n'; next = in.read()) {
      if (line.size() <= MAX_LINE_BYTES) {
        line.write(next);
      }
    }
    return next < 0 && line.size() == 0 ? null : line.toByteArray();
  }

  private void pass(JsonNode message) throws IOException, InterruptedException {
    String method = message.path("method").asText("");
    JsonNode id = message.get("id");
    if (method.isEmpty()
        || !message.path("jsonrpc").asText().equals("2.0")
        || (id != null && !id.isTextual() && !id.isInt() && !id.isLong())) {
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
