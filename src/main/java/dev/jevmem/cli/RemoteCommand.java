package dev.jevmem.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.remote.Consents;
import dev.jevmem.remote.Endpoint;
import dev.jevmem.remote.Purpose;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "remote",
    description = "Allow, revoke or show what text may leave this machine. By default none does.")
final class RemoteCommand extends ProjectCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = "allow, revoke or status (the default).")
  String action = "status";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PURPOSE",
      description = "decide, write or history.")
  String name = "";

  @Option(names = "--yes", description = "Agree without being asked.")
  boolean yes;

  @Override
  void run() throws IOException {
    Project project = project();
    Consents consents = new Consents(project);
    switch (action) {
      case "status" -> {
        Config config = Config.load(project);
        Stream.of(Purpose.values())
            .forEach(
                purpose ->
                    status(
                        purpose,
                        consents.allowed(purpose),
                        Endpoint.of(purpose, project, config).map(Endpoint::url)));
      }
      case "allow" -> {
        Purpose purpose = purpose();
        String url =
            Endpoint.of(purpose, project, Config.load(project))
                .orElseThrow(
                    () ->
                        new Failure(
                            "no line writer is set up; set OPENAI_API_KEY or ANTHROPIC_API_KEY, or writer.provider"))
                .url();
        (json ? err() : out()).println(purpose.notice(project, url));
        if (!yes && !agrees()) {
          throw new Failure("nothing was allowed; answer yes at a terminal, or pass --yes");
        }
        consents.set(purpose, url);
        status(purpose, Optional.of(url), Optional.of(url));
      }
      // It reads no config, so that a fault there cannot stand in its way.
      case "revoke" -> {
        consents.set(purpose(), null);
        status(purpose(), Optional.empty(), Optional.empty());
      }
      default -> throw usage("'" + action + "' is not an action; use allow, revoke or status");
    }
  }

  private Purpose purpose() {
    return Stream.of(Purpose.values())
        .filter(purpose -> purpose.label().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(() -> usage("name a purpose: decide, write or history"));
  }

  private boolean agrees() throws IOException {
    if (!Boolean.getBoolean("jevmem.terminal")) {
      return false;
    }
    err().printf("Allow this? [y/N] ");
    String answer = new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    return answer != null && answer.strip().matches("(?i)y(es)?");
  }

  private void status(Purpose purpose, Optional<String> allowed, Optional<String> set) {
    boolean on = allowed.isPresent() && allowed.equals(set);
    String detail =
        allowed
            .map(
                url ->
                    on
                        ? "allowed: " + url
                        : "off: allowed for "
                            + url
                            + ", but the service now set is "
                            + set.orElse("none"))
            .orElse("off");
    print(
        Json.object()
            .put("purpose", purpose.label())
            .put("allowed", on)
            .put("endpoint", set.orElse(null)),
        String.format("%-8s %s", purpose.label(), detail));
  }
}
