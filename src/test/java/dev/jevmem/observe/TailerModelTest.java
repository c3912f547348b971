package dev.jevmem.observe;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jevmem.base.Times;
import dev.jevmem.capture.Result;
import dev.jevmem.capture.Workspace;
import dev.jevmem.project.Project;
import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.transcript.codex.CodexFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random appends, splits, moves, rewrites and restarts, against a list of what has been said. */
class TailerModelTest extends ProjectTest {
  private final List<String> seen = new ArrayList<>();

  /** One conversation: the bytes still to be written, and where each turn's end marker ends. */
  private final class Conversation {
    final byte[] bytes;
    final Map<String, Integer> ends = new LinkedHashMap<>();
    Path path;
    int written;

    Conversation(String id, Random random) {
      path = log(id);
      Log log = new Log(Times.now()).meta(id, root);
      ByteArrayOutputStream all = new ByteArrayOutputStream();
      for (int turn = 0; turn < 12; turn++) {
        List<String> said = new ArrayList<>();
        log.start(random.nextBoolean() ? new UUID(random.nextLong(), random.nextLong()) : turn);
        do {
          said.add("thanks é用 " + id + " " + turn + " " + said.size());
          log.user(said.get(said.size() - 1))
              .record("response_item", Map.of("output", "x".repeat(random.nextInt(900))));
        } while (random.nextInt(4) == 0);
        all.writeBytes(log.agent("Fine.").done().take());
        said.forEach(text -> ends.put(text, all.size() - 1));
      }
      bytes = all.toByteArray();
    }

    void write(int count) throws IOException {
      int end = Math.min(bytes.length, written + count);
      Log.append(path, Arrays.copyOfRange(bytes, written, end));
      written = end;
    }

    void move(boolean rewrite) throws IOException {
      Path other =
          path.startsWith(codex.resolve("sessions"))
              ? codex.resolve("archived_sessions")
              : log("").getParent();
      Path target = Files.createDirectories(other).resolve(path.getFileName());
      if (rewrite) {
        Files.copy(path, target);
        Files.delete(path);
      } else {
        Files.move(path, target);
      }
      path = target;
    }

    Stream<String> ended() {
      return ends.keySet().stream().filter(text -> ends.get(text) <= written);
    }
  }

  private Scanner start() throws IOException {
    Progress progress =
        new Progress() {
          @Override
          public void took(Result result) {
            seen.add(result.turn().user());
          }

          @Override
          public void warn(String message) {
            throw new AssertionError(message);
          }
        };
    return new Scanner(
        Workspace.open(Project.at(root)),
        Scope.following(List.of(new CodexFormat(codex))),
        progress,
        () -> false);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6})
  void everyEndedTurnIsTakenExactlyOnce(long seed) throws IOException {
    Random random = new Random(seed);
    Files.writeString(
        root.resolve("jevmem.config.json"), "{\"observe\": {\"quietSeconds\": 3600}}");
    List<Conversation> all =
        Stream.of("a", "b", "c").map(id -> new Conversation(id, random)).toList();
    Scanner scanner = start();
    while (all.stream().anyMatch(each -> each.written < each.bytes.length)) {
      Conversation one = all.get(random.nextInt(all.size()));
      one.write(1 + random.nextInt(random.nextBoolean() ? 60 : 1500));
      int action = random.nextInt(12);
      if (action < 2) {
        one.move(action == 0);
      } else if (action == 2) {
        scanner.close();
        scanner = start();
      }
      scanner.rescan();
      assertEquals(
          all.stream().flatMap(Conversation::ended).sorted().toList(),
          seen.stream().sorted().toList());
    }
    scanner.close();
  }
}
