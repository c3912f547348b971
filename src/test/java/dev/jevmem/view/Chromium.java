package dev.jevmem.view;

import static org.junit.jupiter.api.Assertions.assertFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Json;
import dev.jevmem.support.Launched;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** One tab of a headless Chromium, driven by the DevTools protocol. */
final class Chromium implements WebSocket.Listener, AutoCloseable {
  private static final String FLAGS =
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --remote-debugging-port=0";

  private final Process process;
  private final WebSocket socket;
  private final Map<Integer, CompletableFuture<JsonNode>> answers = new ConcurrentHashMap<>();
  private final List<JsonNode> events = new CopyOnWriteArrayList<>();
  private final StringBuilder partial = new StringBuilder();
  private String session = "";

  static boolean isInstalled() {
    return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "chromium")));
  }

  Chromium(Path profile) throws IOException {
    List<String> command = new ArrayList<>(List.of(("chromium " + FLAGS).split(" ")));
    command.add("--user-data-dir=" + profile);
    command.add("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    Path portFile = profile.resolve("DevToolsActivePort");
    Launched.eventually(() -> Files.exists(portFile) && Files.readAllLines(portFile).size() == 2);
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(portFile)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
    call(
        "Browser.grantPermissions",
        Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
    JsonNode tab = call("Target.createTarget", Map.of("url", "about:blank")).path("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .path("sessionId")
            .asText();
    Stream.of("Page", "Runtime", "Network", "Log")
        .forEach(domain -> call(domain + ".enable", Map.of()));
    call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
  }

  JsonNode call(String method, Map<String, ?> parameters) {
    int id = answers.size();
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    answers.put(id, answer);
    Map<String, ?> request =
        Map.of("id", id, "method", method, "params", parameters, "sessionId", session);
    socket.sendText(Json.write(request), true).join();
    JsonNode reply = answer.orTimeout(60, TimeUnit.SECONDS).join();
    assertFalse(
        reply.has("error") || reply.path("result").has("exceptionDetails"), reply.toString());
    return reply.path("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
    partial.append(text);
    if (last) {
      JsonNode message = Json.read(partial.toString(), JsonNode.class);
      partial.setLength(0);
      CompletableFuture<JsonNode> answer = answers.get(message.path("id").asInt(-1));
      if (answer == null) {
        events.add(message);
      } else {
        answer.complete(message);
      }
    }
    return WebSocket.Listener.super.onText(from, text, last);
  }

  void load(Path page, int width) {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
    events.clear();
    call("Page.navigate", Map.of("url", page.toUri().toString()));
    Launched.eventually(() -> !events("Page.loadEventFired").isEmpty());
  }

  /** The parameters of each event of this name since the page began to load. */
  List<JsonNode> events(String method) {
    return events.stream()
        .filter(event -> event.path("method").asText().equals(method))
        .map(event -> event.path("params"))
        .toList();
  }

  JsonNode evaluate(String script) {
    return call(
            "Runtime.evaluate",
            Map.of("expression", script, "returnByValue", true, "awaitPromise", true))
        .at("/result/value");
  }

  /** The text of each element that the selector finds. */
  List<String> texts(String selector) {
    List<String> texts = new ArrayList<>();
    evaluate("[...document.querySelectorAll(" + Json.write(selector) + ")].map(e => e.textContent)")
        .forEach(text -> texts.add(text.asText()));
    return texts;
  }

  void click(String selector) {
    evaluate("document.querySelector(" + Json.write(selector) + ").click()");
  }

  void press(String... keys) {
    for (String key : keys) {
      String text = key.equals("Enter") ? "\r" : key.length() == 1 ? key : "";
      call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", key, "text", text));
      call("Input.dispatchKeyEvent", Map.of("type", "keyUp", "key", key));
    }
  }

  void type(String text) {
    call("Input.insertText", Map.of("text", text));
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
