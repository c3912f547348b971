package dev.jevmem.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.jevmem.scrub.Scrubber;
import dev.jevmem.support.Log;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class TextFuzzTest extends Fuzzed {

  @Provide
  Arbitrary<String> nearSecrets() {
    return Inputs.textOf(
        "password",
        "PASSWORD",
        "token",
        "_KEY",
        "secret",
        " is ",
        "=",
        ":",
        ": ",
        "\"",
        "'",
        "`",
        "\\",
        "\\\"",
        "@",
        "://",
        "https://u:",
        "a.org",
        "/",
        "-p",
        " --",
        "mysql ",
        "Bearer ",
        "eyJ",
        "sk-",
        "-----BEGIN PRIVATE KEY-----",
        "-----",
        "4111 ",
        "1111",
        "hunter22",
        "x7Qp2Lm9Rt4Vb8Nk",
        "$",
        "{",
        "}",
        "(",
        ",",
        "&",
        ".",
        Scrubber.MARK);
  }

  /** Stored text is scrubbed again when it is shown, and must then stay as it is. */
  @Property(tries = 1000)
  void scrubbingAgainChangesNothing(@ForAll("nearSecrets") String text) {
    String once = Scrubber.scrub(text);
    assertEquals(once, Scrubber.scrub(once));
  }

  @Provide
  Arbitrary<String> forms() {
    return Arbitraries.of(
        "ghp_%s",
        "sk-ant-api03-%s",
        "DB_PASSWORD=%s",
        "export API_TOKEN=\"%s\"",
        "{\"password\": \"%s\"}",
        "postgres://app:%s@db/shop",
        "Authorization: Bearer %s",
        "the password is %s",
        "tool --password %s",
        "%s@example.org");
  }

  @Property(tries = 1000)
  void aPlantedSecretNeverSurvives(
      @ForAll("nearSecrets") String before,
      @ForAll("forms") String form,
      @ForAll long seed,
      @ForAll("nearSecrets") String after) {
    String secret = "Zq7" + new java.math.BigInteger(170, new Random(seed)).toString(36);
    // With no word between, a flag that lacks its value would take the secret's name for it.
    String clean = Scrubber.scrub(before + " and so " + form.replace("%s", secret) + " " + after);
    assertFalse(clean.contains(secret.substring(8, 24)), clean);
  }

  @Provide
  Arbitrary<String> queries() {
    return Inputs.textOf(
        "getUserName",
        "HTTPServer2",
        "a",
        "é",
        "ｆｕｌｌ",
        "ก",
        "한",
        "・",
        "ͺ",
        "\"",
        "'",
        "*",
        "-",
        "^",
        ":",
        "(",
        ")",
        " AND ",
        " OR ",
        " NOT ",
        "NEAR(",
        "text:",
        "{",
        "%",
        "_",
        "/",
        ".",
        "12");
  }

  @Property(tries = 20)
  void anyTextIsIndexedAndAnyQueryIsText(
      @ForAll("queries") String text, @ForAll("queries") String query) throws IOException {
    Path log =
        new Log()
            .meta("a", root)
            .turn(1, "thanks", text + " quokka " + text)
            .appendTo(root.resolve("log"));
    jevmem("observe", "--once", "--log", log).ok();
    assertEquals(
        List.of("thanks"), jevmem("history", "--json", "--", "quokka " + query).ok().field("user"));
    assertFalse(jevmem("history", "--", "x" + text).ok().err().contains("damaged"));
  }
}
