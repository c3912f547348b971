package dev.jevmem.scrub;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScrubberTest {
  private static final String NOISE = "x7Qp2Lm9Rt4Vb8Nk3Wd6Zc1Hf5Jg0Ys7Ue2Ai9Oq";

  /** Each text marks its secret with «…». Tokens are assembled so that scanners pass this file. */
  static Stream<String> secrets() {
    Stream<String> tokens =
        Stream.of(
                "ghp_",
                "github_pat_",
                "sk-",
                "sk-ant-api03-",
                "sk_live_",
                "xoxb-",
                "glpat-",
                "npm_",
                "hf_",
                "AIza",
                "")
            .map(prefix -> "use («" + prefix + NOISE + "»).");
    return Stream.concat(
        tokens,
        Stream.of(
            "id «AKIA" + "ABCDEFGH12345678» here",
            "«eyJhbGciOiJub25lIn0.eyJzdWIiOiIxIn0.c2ln» expired",
            "key: «-----BEGIN RSA PRIVATE KEY-----\nabc\ndef\n-----END RSA PRIVATE KEY-----» is it",
            "«-----BEGIN PRIVATE KEY-----\n" + NOISE + "»\nand so on",
            "PGPASSWORD=«swordfish» psql",
            "export STRIPE_KEY=«abcdef»",
            "DB_PASS = \"«two words»\"",
            "SECRET_KEY_BASE=«abc»",
            "{\"password\": \"«a\\\"b c»\", \"user\": \"app\"}",
            "{\\\"apiKey\\\":\\\"«abcdef»\\\"}",
            "client_secret: «abcdef»",
            "password: «swordfish»",
            "**Password:** «hunter2»",
            "the password is «hunter22».",
            "the staging password for admin is «Tr0ub4dor»",
            "https://bot:«p@ss/word»@git.example.org/repo",
            "redis://:«swordfish»@cache:6379",
            "https://x.example/?a=1&access_token=«abcdef»",
            "mysql -u root -p«swordfish» shop",
            "tool --password «swordfish» --force",
            "tool --api-key=«abcdef»",
            "curl -u admin:«swordfish» host",
            "sshpass -p '«a b»' ssh",
            "redis-cli -a «swordfish»",
            "Authorization: Basic «YWRtaW46YWJj»",
            "Bearer «abc123def456ghi»",
            "write to «first.last+tag@mail.example.org».",
            "card «4111 1111 1111 1111», «378282246310005» and «5555555555554444»"));
  }

  @ParameterizedTest
  @MethodSource("secrets")
  void hidesTheSecretAndNothingElse(String marked) {
    String clean = marked.replaceAll("(?s)«.*?»", Scrubber.MARK);
    assertEquals(clean, Scrubber.scrub(marked.replaceAll("[«»]", "")));
    assertEquals(clean, Scrubber.scrub(clean));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "src/main/java/com/example/shop/checkout/AbstractOrderConfirmationEmailSenderV2Test.java",
        "commit 3f786850e387550fdab836ed7e6dc881de23001b and 01a2d651-66d7-7422-a60d-9d5f36aafe8c",
        "The password must have 12 characters, and the token is refreshed hourly.",
        "The secret: keep functions small",
        "the token is stored in config/auth.json",
        "primary_key=id, sort key: created_at, max_tokens=4096",
        "git@github.com:org/repo.git, react@18.2.0, icon@2x.png",
        "http://localhost:3000/@me",
        "mkdir -p build && docker run -p 8080:80 -u 1000:1000 app",
        "API_KEY=$API_KEY and TOKEN=${{ secrets.TOKEN }}",
        "at 1798892019000, order 4111111111111112",
        "use sk-learn-compatible-estimators and task-runner-configuration-files",
        "pass the --password flag",
        "Tests pass: 42, bypass=on",
        "Bearer authentication everywhere"
      })
  void leavesOrdinaryTextAlone(String text) {
    assertEquals(text, Scrubber.scrub(text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a",
        "a@",
        "key=",
        "password:\"",
        "://a:",
        "-----BEGIN PRIVATE KEY-----",
        "eyJ",
        "sk-",
        "1 ",
        "mysql ",
        "token is ",
        "\\\""
      })
  void copesWithOnePatternRepeated(String piece) {
    String text = piece.repeat(200_000 / piece.length()) + "\n\"\nPGPASSWORD=swordfish";
    assertFalse(Scrubber.scrub(text).contains("swordfish"));
  }
}
