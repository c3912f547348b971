package dev.jevmem.context;

import static dev.jevmem.support.Launched.eventually;
import static dev.jevmem.support.Outputs.passing;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jevmem.base.Texts;
import dev.jevmem.project.Project;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Outputs;
import dev.jevmem.support.ProjectTest;
import dev.jevmem.support.Run;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest extends ProjectTest {

  private Launched shell(String script) throws IOException {
    return launch("run", "--", "sh", "-c", script);
  }

  private String restored(String text) {
    return Outputs.restored(root, text, UnaryOperator.identity());
  }

  @Test
  void everyByteComesBackAndSecretsStayOutOfTheDrawer() throws Exception {
    String bytes =
        passing(0, 100).replace("\n", "\r\n")
            + Outputs.privateKey()
            + passing(100, 200)
            + "test orders::caf\u00e9 ... ok\ntest orders::caf\u00c3\u00a9 ... ok\n"
            + passing(200, 300)
            + "test orders::ghp_"
            + "a1B2c3".repeat(6)
            + " ... ok\n"
            + passing(300, 400)
            + "no final newline";
    Files.writeString(temp.resolve("log"), bytes, ISO_8859_1);
    Launched run = shell("cat ../log; echo apart >&2; exit 3");
    assertEquals(3, run.process().waitFor());
    String out = Files.readString(run.outFile(), ISO_8859_1);
    assertTrue(out.length() < bytes.length() / 4 && out.contains("ghp_a1B2"), out);
    assertEquals(
        bytes, Outputs.restored(root, out, text -> new String(text.getBytes(UTF_8), ISO_8859_1)));
    assertEquals("apart\n", run.err());
    assertFalse(stored().contains("MIIE") || stored().contains("a1B2c3"));
  }

  @Test
  void outputThatIsHugeOrComesInBurstsReadsBackWhole() throws Exception {
    String huge = passing(0, 1000).repeat(130);
    Files.writeString(temp.resolve("huge"), huge);
    Files.writeString(temp.resolve("burst"), passing(0, 200) + "Go on? ");
    try (Launched run = shell("cat ../burst; read answer; echo $answer; cat ../huge")) {
      eventually(() -> run.out().endsWith("Go on? "));
      try (OutputStream in = run.process().getOutputStream()) {
        in.write("ok\n".getBytes(UTF_8));
      }
      String out = run.finish().ok().out();
      assertTrue(out.length() < 20_000, Texts.head(out, 3000));
      assertTrue((passing(0, 200) + "Go on? ok\n" + huge).equals(restored(out)));
    }
  }

  @Test
  void theCommandKeepsItsFlagsItsLocaleAndItsExitCode() throws Exception {
    assertEquals(
        "--help --json @x\n",
        launch("run", "printf", "%s %s %s\\n", "--help", "--json", "@x").finish().ok().out());
    Map<String, String> plain = Map.of("LC_ALL", "POSIX");
    assertEquals(
        "POSIX none\n",
        launch(plain, "run", "--", "sh", "-c", "echo $LC_ALL ${JEVMEM_LC_ALL-none}")
            .finish()
            .out());
    assertEquals(
        "1.2 mine\n",
        launch(
                Map.of("version", "1.2", "home", "mine"),
                "run",
                "--",
                "sh",
                "-c",
                "echo $version $home")
            .finish()
            .out());
    assertEquals(137, shell("kill -9 $$").finish().code());
    assertEquals(127, launch("run", "--", "no-such-program").finish().code());
    assertEquals(126, launch("run", "--", temp.toString()).finish().code());
    assertEquals(2, jevmem("run").code());
    launch(Map.of("CLAUDE_CODE_SESSION_ID", "abc"), "run", "--", "seq", "2000").finish().ok();
    assertFalse(Files.exists(root.resolve(".jevmem")));
  }

  @Test
  void aSlowSuiteShrinksWhileNewsAndAHangAreShownSoon() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    SievedStream stream =
        new SievedStream(out, new RunKeeper(() -> new Project(root), List.of("suite")), false);
    StringBuilder all = new StringBuilder();
    ObjIntConsumer<String> printThenPause =
        (text, seconds) -> {
          all.append(text);
          stream.add(text.getBytes(UTF_8), text.length());
          stream.flushIfDue(System.nanoTime() + Duration.ofSeconds(seconds).toNanos());
        };
    printThenPause.accept("running 100 tests\n", 3);
    assertEquals("running 100 tests\n", out.toString(UTF_8));
    for (int test = 0; test < 100; test++) {
      printThenPause.accept("test orders::tests::case_" + test + " ... ", 4);
      printThenPause.accept("ok\n", 3);
    }
    printThenPause.accept("test orders::hangs ... ", 11);
    String shown = out.toString(UTF_8);
    assertTrue(shown.endsWith("hangs ... ") && shown.length() < all.length() / 5, shown);
    assertEquals(all.toString(), restored(shown));
  }

  @ParameterizedTest
  @ValueSource(strings = {"TERM", "HUP"})
  void aSignalReachesTheCommandAndItsLastWordsArePrinted(String signal) throws Exception {
    // Under nohup, every process that the tests start ignores it.
    assumeTrue(new ProcessBuilder("sh", "-c", "kill -s " + signal + " $$").start().waitFor() != 0);
    try (Launched run =
        shell(
            "trap 'echo caught; exit 7' "
                + signal
                + "; echo up; : >up; while :; do sleep 0.1; done")) {
      eventually(() -> Files.exists(root.resolve("up")));
      Signals.send(signal, run.process());
      assertEquals(new Run(7, "up\ncaught\n", ""), run.finish());
    }
  }

  @Test
  void aProcessLeftRunningIsNeitherAwaitedNorSilenced() throws Exception {
    Launched run =
        shell("(for i in $(seq 600); do [ -e go ] || sleep 0.1; done; echo late) & echo early");
    assertEquals("early\n", run.finish().ok().out());
    Files.createFile(root.resolve("go"));
    eventually(() -> run.out().equals("early\nlate\n"));
  }

  @Test
  void sharedStreamsKeepTheirOrderAndAClosedReaderEndsTheCommand() throws Exception {
    String jevmem = "'" + Path.of("bin/jevmem").toAbsolutePath() + "' run -- ";
    assertEquals(
        "1\n2\n3\ny\n",
        shell(jevmem + "sh -c 'echo 1; echo 2 >&2; echo 3' 2>&1; " + jevmem + "yes | head -1")
            .finish()
            .ok()
            .out());
  }

  @Test
  void aPauseOrAFaultOfOursLeavesTheOutputWhole() throws Exception {
    Files.writeString(temp.resolve("log"), passing(0, 200));
    Run whole = new Run(0, passing(0, 200), "");
    jevmem("pause").ok();
    assertEquals(whole, shell("cat ../log").finish());
    assertFalse(stored().contains("case_0100"));
    jevmem("resume").ok();
    Files.writeString(root.resolve(".jevmem/drawer.db"), "not a database, ".repeat(100));
    assertEquals(whole, shell("cat ../log").finish());
    assertTrue(jevmem("doctor").out().contains("is kept as"));
    assertTrue(shell("cat ../log").finish().out().contains("[jevmem:"));
  }
}
