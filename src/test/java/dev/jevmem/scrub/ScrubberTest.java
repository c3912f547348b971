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
            "the password is \"«unclosed API_TOKEN=»\"«abcdef»\"",
            "DBPASS=«hunter»",
            "DB_PASS_PROD=«hunter»",
            "DB_PASSWORD2=«hunter»",
            "API_KEYS=«abc»",
            "GITHUB_PAT=«abcdef»",
            "API_TOKEN_PROD=«abcdef»",
            "set DB_PASSWORD to «hunter22»",
            "ENV DB_PASSWORD «hunter22»",
            "the datadog key is «3f786850e387550fdab836ed7e6dc881»",
            "The password for the staging database is: «Xk9mP2vL»",
            "the password is «123456abc»",
            "The password is \"«open sesame»\"",
            "Das Passwort ist «Sommer2026»",
            "{\"name\":\"DB_PASSWORD\",\"value\":\"«hunter»\"}",
            "- name: API_TOKEN\n  value: «hunter»",
            "\"password\":\n \"«x»\"",
            "apikey: «abcdef»",
            "const password: string = \"«x»\"",
            "define('DB_PASSWORD', '«x»')",
            "setPassword(\"«x»\")",
            "root:«s3cretpw»@tcp(db:3306)/shop",
            "jdbc:oracle:thin:scott/«tiger123»@db",
            "postgres://admin:«123/abc»@db",
            "curl -su admin:«x» host",
            "keytool -storepass «changeit»",
            "Authorization: «3f786850e387550fdab836ed»",
            "?token=«abc123»&page=2",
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
            "tool --password «{\"password\": \"swordfish»\"} --force",
            "tool --secret «{\"a\":\"swordfish»\"}",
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
        "Ports 8080 8081 8082 8083",
        "Never pass --password directly on the command line",
        "Rule for api_key: never log it",
        "design token color-primary-500, token to v2.1.0",
        "id-token: write",
        "const token = await load()",
        "max_token=4096",
        "cache key: user:42:profile",
        "docker run -u node:node --name mysql -p3306:3306",
        "For mongo run mkdir -p data/db",
        "required = [\"password\", \"username\"]",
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
