package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Json;
import dev.jevmem.observe.Observer;
import dev.jevmem.observe.Scope;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.transcript.Formats;
import java.io.IOException;
import java.time.Duration;

/** A hook's work done in its own process, for when no daemon is up. */
final class InlineHook {
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private InlineHook() {}

  static byte[] answer(Project project, byte[] input) throws IOException {
    Observer observer =
        new Observer(
            project, Scope.following(Formats.standard()), false, new QuietProgress(project));
    project.createStateFolder();
    try (Hooks hooks = new Hooks(project, Config.load(project), PATIENCE, observer::takeOnly)) {
      return hooks.answer(input).getBytes(UTF_8);
    }
  }

  static String folder(byte[] input) throws IOException {
    return Json.MAPPER.readTree(input).path("cwd").asText("");
  }
}
