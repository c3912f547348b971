package dev.jevmem.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.jevmem.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * A service on loopback. It plays scripted replies first, then answers Jev's questions from two
 * tables.
 */
final class StandIn implements AutoCloseable {
  final List<Request> requests = new CopyOnWriteArrayList<>();
  final BlockingQueue<Reply> script = new LinkedBlockingQueue<>();
  final Map<String, Double> nouls = new ConcurrentHashMap<>();
  final Map<String, String> choices = new ConcurrentHashMap<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
  private final ExecutorService threads = Executors.newCachedThreadPool();

  record Request(String path, Map<String, List<String>> headers, JsonNode body, Instant at) {}

  /** A status of 0 never answers. */
  record Reply(int status, String body, Map<String, String> headers) {}

  StandIn() throws IOException {
    server.createContext("/", this::answer);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  void reply(int status, String body) {
    script.add(new Reply(status, body, Map.of()));
  }

  private void answer(HttpExchange exchange) throws IOException {
    JsonNode body = Json.MAPPER.readTree(exchange.getRequestBody());
    requests.add(
        new Request(
            exchange.getRequestURI().getPath(), exchange.getRequestHeaders(), body, Instant.now()));
    Reply reply =
        Objects.requireNonNullElseGet(script.poll(), () -> new Reply(200, answers(body), Map.of()));
    if (reply.status() > 0) {
      reply.headers().forEach(exchange.getResponseHeaders()::add);
      exchange.sendResponseHeaders(reply.status(), 0);
      exchange.getResponseBody().write(reply.body().getBytes(UTF_8));
      exchange.close();
    }
  }

  private String answers(JsonNode request) {
    ObjectNode response =
        Json.object().put("model", "jev-1.13.0").putPOJO("usage", Map.of("input_tokens", 1000));
    request
        .get("questions")
        .forEachEntry(
            (id, question) -> {
              ObjectNode answer =
                  response
                      .withObjectProperty("answers")
                      .putObject(id)
                      .set("type", question.get("type"));
              switch (question.get("type").asText()) {
                case "noul" -> answer.put("noul", nouls.getOrDefault(id, 0.02));
                case "score" -> answer.put("score", 3.0).putObject("probabilities").put("3", 1.0);
                default -> {
                  String choice =
                      choices.getOrDefault(id, question.get("criteria").fieldNames().next());
                  answer.put("choice", choice).putObject("probabilities").put(choice, 0.99);
                }
              }
            });
    return Json.write(response);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
