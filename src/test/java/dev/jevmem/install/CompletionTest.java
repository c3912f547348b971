package dev.jevmem.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jevmem.support.ProjectTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionTest extends ProjectTest {
  @Test
  void bashCompletesCommandsAndTheirOptions() throws Exception {
    Path script =
        Files.writeString(temp.resolve("script"), launch("completion").finish().ok().out());
    assertEquals(List.of("observe"), complete(script, "jevmem obs"));
    assertEquals(List.of("--replay"), complete(script, "jevmem observe --rep"));
  }

  @Test
  void anotherShellIsWrongUsage() throws Exception {
    assertEquals(2, launch("completion", "fish").finish().code());
  }

  private static List<String> complete(Path script, String typed) throws Exception {
    String press =
        """
        source "$1"; COMP_LINE=$2; COMP_WORDS=($2); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_jevmem; printf '%s\\n' "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", press, "bash", script.toString(), typed).start();
    return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
  }
}
