package dev.jevmem.remote;

import dev.jevmem.base.Failure;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import java.net.URI;
import java.util.Locale;
import java.util.Optional;

/** A service, as the config and the variables name it. {@code key} is empty where there is none. */
public record Endpoint(Service service, String url, String model, String key) {

  /** Who answers at an address, as far as that changes the request. */
  public enum Service {
    TYPESAFE,
    OPENROUTER,
    VERCEL,
    OLLAMA,
    OPENAI,
    ANTHROPIC
  }

  /** Empty if no line writer is set up. Finding an endpoint sends nothing. */
  public static Optional<Endpoint> of(Purpose purpose, Project project, Config config) {
    Variables variables = Variables.of(project);
    return purpose == Purpose.WRITE
        ? writer(variables, config)
        : Optional.of(jev(variables, config));
  }

  private static Endpoint jev(Variables variables, Config config) {
    String base =
        variables.get("TYPESAFE_BASE_URL", config.text("/jev/baseUrl", "https://api.typesafe.ai"));
    String key = variables.get("TYPESAFE_API_KEY", "");
    Service service = Service.TYPESAFE;
    String model = "jev-latest";
    if (base.contains("openrouter") || key.startsWith("sk-or-")) {
      service = Service.OPENROUTER;
      key = key.isEmpty() ? variables.get("OPENROUTER_API_KEY", "") : key;
    } else if (base.contains("vercel") || base.matches(".*/typesafe/*")) {
      service = Service.VERCEL;
      model = "typesafe-ai/jev";
      key = variables.get("AI_GATEWAY_API_KEY", key);
    } else if (base.contains(":11434")) {
      service = Service.OLLAMA;
      model = "nimble";
    }
    return new Endpoint(
        service,
        url(base, "/v1/systemone"),
        config.text("/jev/model", variables.get("TYPESAFE_DEFAULT_MODEL", model)),
        key);
  }

  private static Optional<Endpoint> writer(Variables variables, Config config) {
    String provider =
        variables
            .get("JEVMEM_WRITER", config.text("/writer/provider", "auto"))
            .toLowerCase(Locale.ROOT);
    String model = variables.get("JEVMEM_WRITER_MODEL", config.text("/writer/model", ""));
    String openai = variables.get("OPENAI_API_KEY", "");
    String anthropic = variables.get("ANTHROPIC_API_KEY", "");
    if (provider.equals("openai") || (provider.equals("auto") && !openai.isEmpty())) {
      return Optional.of(
          new Endpoint(
              Service.OPENAI,
              url(
                  variables.get("OPENAI_BASE_URL", "https://api.openai.com/v1"),
                  "/chat/completions"),
              model.isEmpty() ? "gpt-5-mini" : model,
              openai));
    } else if (provider.equals("anthropic") || (provider.equals("auto") && !anthropic.isEmpty())) {
      return Optional.of(
          new Endpoint(
              Service.ANTHROPIC,
              url(variables.get("ANTHROPIC_BASE_URL", "https://api.anthropic.com"), "/v1/messages"),
              model.isEmpty() ? "claude-haiku-4-5-20251001" : model,
              anthropic));
    }
    return Optional.empty();
  }

  /** A name before an {@code @} could make an address read as another in the consent notice. */
  private static String url(String base, String path) {
    String url = base.strip().replaceFirst("/+$", "") + path;
    try {
      URI uri = URI.create(url);
      if (url.matches("https?://\\p{Graph}+")
          && uri.getHost() != null
          && uri.getUserInfo() == null
          && uri.getQuery() == null
          && uri.getFragment() == null) {
        return url;
      }
    } catch (IllegalArgumentException e) {
      // Reported below without the text, which may hold a key.
    }
    throw new Failure(
        "a service's base URL is not a plain http or https address; fix jev.baseUrl or the _BASE_URL variable");
  }

  @Override
  public String toString() {
    return url;
  }
}
