package dev.jevmem.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Installation;
import dev.jevmem.base.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The one way out of the machine. It sends only while consent stands, and only until a deadline.
 */
final class Link {
  private static final int RETRIES = 2;
  private static final long POLL_MILLIS = 25;
  private static final long LONGEST_RETRY_AFTER_MILLIS = 60_000;
  private static final int MAX_ANSWER_BYTES = 4 << 20;
  // After this many failed requests in a row the service gets a rest, so that a replay does not
  // wait on each turn.
  private static final int FAILURES_BEFORE_REST = 3;
  private static final long REST_MILLIS = 30_000;

  private final Consents consents;
  private final Purpose purpose;
  private @Nullable HttpClient client;
  private long restUntil = now();
  private int failures;

  /** The request was refused for its size. */
  static final String TOO_LONG = "the request was too long";

  Link(Consents consents, Purpose purpose) {
    this.consents = consents;
    this.purpose = purpose;
  }

  static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  /** {@code deadline} is on the clock of {@link #now}, and covers every attempt. */
  JsonNode post(Endpoint endpoint, JsonNode body, long deadline) throws Unavailable {
    if (restUntil > now()) {
      throw new Unavailable("it is being left alone after an earlier failure");
    }
    try {
      JsonNode answer = attempts(endpoint, request(endpoint, body), deadline);
      failures = 0;
      return answer;
    } catch (Unavailable e) {
      restUntil =
          ++failures >= FAILURES_BEFORE_REST ? Math.max(restUntil, now() + REST_MILLIS) : restUntil;
      throw e;
    }
  }

  private JsonNode attempts(Endpoint endpoint, HttpRequest request, long deadline)
      throws Unavailable {
    for (int attempt = 0; ; attempt++) {
      String problem = "the connection failed";
      long wait = (long) ((500L << attempt) * ThreadLocalRandom.current().nextDouble(0.75, 1));
      requireConsent(endpoint);
      ByteArrayOutputStream received = new ByteArrayOutputStream();
      HttpResponse<Void> response =
          await(
                  client()
                      .sendAsync(
                          request,
                          HttpResponse.BodyHandlers.ofByteArrayConsumer(
                              part ->
                                  part.filter(bytes -> received.size() < MAX_ANSWER_BYTES)
                                      .ifPresent(received::writeBytes))),
                  endpoint,
                  deadline)
              .orElse(null);
      if (response != null) {
        int status = response.statusCode();
        if (status / 100 == 2) {
          return parse(received.toByteArray());
        }
        problem = describe(status, received.toString(UTF_8));
        if (status != 408 && status != 429 && status < 500) {
          throw new Unavailable(problem);
        }
        Optional<Long> asked = retryAfter(response);
        wait = asked.orElse(wait);
        restUntil =
            asked.isPresent() ? now() + Math.min(wait, LONGEST_RETRY_AFTER_MILLIS) : restUntil;
      }
      if (attempt == RETRIES || wait >= deadline - now()) {
        throw new Unavailable(problem);
      }
      await(
          new CompletableFuture<Boolean>().completeOnTimeout(true, wait, TimeUnit.MILLISECONDS),
          endpoint,
          deadline);
    }
  }

  /** Redirects are not followed: consent is for one address. */
  private HttpClient client() {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NEVER)
              .build();
    }
    return client;
  }

  private static HttpRequest request(Endpoint endpoint, JsonNode body) throws Unavailable {
    if (!endpoint.key().matches("\\p{Graph}*")) {
      throw new Unavailable("the key has characters that no key has");
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(endpoint.url()))
            .header("Content-Type", "application/json")
            .header("Accept", "application/json")
            .header("User-Agent", "jevmem/" + Installation.version());
    if (endpoint.service() == Endpoint.Service.ANTHROPIC) {
      // The SDK sends a bearer token. Compatible servers still look for the older header.
      request.header("anthropic-version", "2026-10-21").header("x-api-key", endpoint.key());
    }
    if (!endpoint.key().isEmpty()) {
      request.header("Authorization", "Bearer " + endpoint.key());
    }
    return request.POST(HttpRequest.BodyPublishers.ofString(body.toString())).build();
  }

  /** Empty if the work failed. It is cancelled when the time is up or consent is revoked. */
  private <T> Optional<T> await(CompletableFuture<T> work, Endpoint endpoint, long deadline)
      throws Unavailable {
    try {
      while (now() < deadline) {
        try {
          return Optional.of(work.get(POLL_MILLIS, TimeUnit.MILLISECONDS));
        } catch (TimeoutException stillWaiting) {
          requireConsent(endpoint);
        }
      }
      throw new Unavailable("it timed out");
    } catch (ExecutionException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Unavailable("it was interrupted");
    } finally {
      work.cancel(true);
    }
  }

  private void requireConsent(Endpoint endpoint) throws Unavailable {
    if (!consents.allowed(purpose).equals(Optional.of(endpoint.url()))) {
      throw new Unavailable("consent was revoked");
    }
  }

  private static JsonNode parse(byte[] body) throws Unavailable {
    try {
      return Json.MAPPER.readTree(body);
    } catch (IOException e) {
      throw new Unavailable("its answer was not JSON");
    }
  }

  /** An error's body is never quoted, since services echo the key and the text in it. */
  private static String describe(int status, String body) {
    if (status == 400 && body.contains("max_tokens_exceeded")) {
      return TOO_LONG;
    }
    return "HTTP "
        + status
        + switch (status) {
          case 401, 403 -> ": the key was refused";
          case 402 -> ": the credit is spent";
          case 400, 404, 422 -> ": check the base URL and the model";
          case 429 -> ": too many requests";
          default -> "";
        };
  }

  private static Optional<Long> retryAfter(HttpResponse<Void> response) {
    String millis = response.headers().firstValue("retry-after-ms").orElse("");
    String after = response.headers().firstValue("retry-after").orElse("");
    if (millis.matches("\\d+(\\.\\d+)?") || after.matches("\\d+(\\.\\d+)?")) {
      return Optional.of(
          (long)
              (millis.matches("\\d+(\\.\\d+)?")
                  ? Double.parseDouble(millis)
                  : 1000 * Double.parseDouble(after)));
    }
    try {
      return Optional.of(
          Math.max(
              0,
              Duration.between(
                      Instant.now(),
                      ZonedDateTime.parse(after, DateTimeFormatter.RFC_1123_DATE_TIME))
                  .toMillis()));
    } catch (DateTimeParseException absent) {
      return Optional.empty();
    }
  }
}
