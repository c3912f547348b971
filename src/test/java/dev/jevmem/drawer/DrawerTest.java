package dev.jevmem.drawer;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jevmem.base.Failure;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.state.Database;
import dev.jevmem.support.Outputs;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DrawerTest extends ProjectTest {

  private Drawer open() throws IOException {
    return Drawer.open(new Project(root), Config.load(new Project(root)));
  }

  private String save(String text) throws IOException {
    String id = Drawer.newId();
    try (Drawer drawer = open()) {
      drawer.save(List.of(new Drawer.Entry(id, "run", "make test", Original.of(text), 4000)));
    }
    return id;
  }

  private void configure(String drawer) throws IOException {
    Files.writeString(root.resolve("jevmem.config.json"), "{\"drawer\": " + drawer + "}");
  }

  @Test
  void colourDoesNotHideASecretFromTheScrubber() throws Exception {
    String text =
        """
        \033[32mfine\033[0m
        \033[3mpassword\033[0m\033[2m=\033[0mXk29fLq8Zr41
        \033[1;34m"password"\033[0m\033[1;39m: \033[0m\033[0;32m"Xk29fLq8Zr41"\033[0m
        \033[1mAuthorization\033[0m: Basic dXNlcjpYazI5ZkxxOFpyNDE=
        """;
    assertEquals("{1, 2, 3}", Original.of(text).changedLines().toString());
    String shown = jevmem("drawer", "show", save(text)).ok().out();
    assertTrue(shown.startsWith("\033[32mfine\033[0m\n"), shown);
    assertFalse(shown.contains("Xk29") || shown.contains("dXNl"), shown);
  }

  @Test
  void searchTakesAMinusAsTextAndTellsOfDamage() throws Exception {
    save("gcc -c src/m12.c\n");
    assertTrue(jevmem("drawer", "search", "-c src/m12.c").ok().out().contains("gcc -c"));
    assertEquals(2, jevmem("drawer", "search", "gcc", "--lines", "1-2").code());
    assertEquals(2, jevmem("drawer", "clean", "--older").code());
    Files.writeString(root.resolve(".jevmem/drawer.db"), "not a database, ".repeat(100));
    assertTrue(jevmem("drawer", "search", "gcc").err().contains("has been set aside"));
  }

  @Test
  void showGivesExactRangesAndSaysWhatIsWrong() throws Exception {
    String id = save("one\r\ntwo\0\r\n\r\nfour 🙂");
    assertEquals("one\r\ntwo\0\r\n\r\nfour 🙂", jevmem("drawer", "show", id).ok().out());
    assertEquals(
        "two\0\r\n\r\n",
        jevmem("drawer", "show", id.toUpperCase(Locale.ROOT), "--lines", "2-3").ok().out());
    assertEquals(
        List.of("4"), jevmem("drawer", "show", id, "--lines", "4-99", "--json").field("to"));
    assertEquals(2, jevmem("drawer", "show", id, "--lines", "3-2").code());
    assertTrue(jevmem("drawer", "show", id, "--lines", "5").err().contains("its lines are 1-4"));
    assertTrue(jevmem("drawer", "show", "../state.db").err().contains("has no output"));
    assertEquals(
        "rw-------",
        PosixFilePermissions.toString(
            Files.getPosixFilePermissions(root.resolve(".jevmem/drawer.db"))));
    JsonNode figures = jevmem("stats", "--json").json().get(0).path("drawer");
    assertEquals(1000, figures.path("tokensSetAside").asInt());
    assertEquals(3, figures.path("fetches").asInt());
  }

  @Test
  void searchRanksTheWholeRareWordFirstWithinItsBudget() throws Exception {
    String older =
        save(Outputs.passing(0, 500) + "İİİ retry_7 took long\n" + Outputs.passing(500, 900));
    String newer = save("retry_77 took long\n" + "x".repeat(9000) + " needle " + "y".repeat(9000));
    JsonNode best =
        jevmem("drawer", "search", "why did RETRY_7 take long?", "--json").json().get(0);
    assertEquals(older, best.path("id").asText());
    assertTrue(best.path("from").asInt() <= 501 && best.path("to").asInt() >= 501, best.toString());
    assertEquals(
        jevmem("drawer", "show", older, "--lines", best.get("from") + "-" + best.get("to")).out(),
        best.path("text").asText());
    assertEquals(
        List.of(newer), jevmem("drawer", "search", "retry", "--id", newer, "--json").field("id"));
    for (String query : List.of("orders", "needle")) {
      String found = jevmem("drawer", "search", query, "--budget", 200).ok().out();
      assertTrue(found.contains(query) && found.length() <= 800, found);
    }
    assertEquals("", jevmem("drawer", "search", "is the zebra", "--json").ok().out());
  }

  @Test
  void theLimitsDropTheOldestAndACleanedIdSaysSo() throws Exception {
    configure("{\"maxMegabytes\": 0.1}");
    String first = save(Outputs.passing(0, 1200));
    String second = save(Outputs.passing(0, 1200));
    String third = save(Outputs.passing(0, 1200));
    assertTrue(jevmem("drawer", "show", first).err().contains("was cleaned"));
    assertThrows(Failure.class, () -> save(Outputs.passing(0, 5000)));
    jevmem("drawer", "show", second).ok();
    assertEquals(
        List.of("0"), jevmem("drawer", "clean", "--older-than", 1, "--json").field("removed"));
    assertEquals(List.of("2"), jevmem("drawer", "clean", "--json").field("removed"));
    assertTrue(jevmem("drawer", "show", third).err().contains("was cleaned"));
    assertFalse(stored().contains("case_0600"));
    String fourth = save("short lived");
    configure("{\"maxDays\": 0}");
    assertTrue(jevmem("drawer", "show", fourth).err().contains("was cleaned"));
  }

  @Test
  void lookingCreatesNothingAndANewerFormatIsLeftAlone() throws Exception {
    jevmem("drawer", "search", "anything").ok();
    assertFalse(Files.exists(root.resolve(".jevmem")));
    String id = save("text");
    try (Database database = new Database(root.resolve(".jevmem/drawer.db").toString())) {
      database.run("PRAGMA user_version = 99");
    }
    assertTrue(jevmem("drawer", "show", id).err().contains("newer jevmem"));
  }

  @Test
  void onlyTheLinesOfSecretsChangeAndNoneMoves() {
    Random random = new Random(7);
    List<String> secrets =
        List.of(Outputs.privateKey(), "key: " + Outputs.privateKey(), "DB_PASSWORD=x7Gq91LmPz\n");
    for (int round = 0; round < 200; round++) {
      StringBuilder text = new StringBuilder();
      BitSet secret = new BitSet();
      for (int piece = 0; piece < 8; piece++) {
        int line = new Lines(text.toString()).count();
        if (random.nextInt(3) == 0) {
          text.append(secrets.get(random.nextInt(secrets.size())));
          secret.set(line, new Lines(text.toString()).count());
        } else {
          text.append(random.nextBoolean() ? "\n" : Outputs.passing(piece, piece + 2));
        }
      }
      Original original = Original.of(text.toString());
      assertEquals(secret, original.changedLines(), original.copy());
      assertFalse(original.copy().contains("MIIE") || original.copy().contains("x7Gq"));
    }
  }
}
