package dev.jevmem.decide;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SwitchTest extends ProjectTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true|Switch to Postgres 16, SQLite locks under load.|Use SQLite for the primary store",
        "true|ok let's move to pnpm|Packages are installed with Yarn",
        "true|We're going back to SQLite|Switch from SQLite to Postgres",
        "true|Migrate the queue to Kafka|The queue is RabbitMQ",
        "false|Switch the analytics export to Postgres|Use SQLite for the primary store",
        "false|Switch to Postgres for this test run|Use SQLite for the primary store",
        "false|Should we switch to Postgres?|Use SQLite for the primary store",
        "false|Don't switch to Postgres|Use SQLite for the primary store",
        "false|Switch to PostgreSQL|Use Postgres, since SQLite locks",
        "false|Switch to Postgres|Sessions are cached in Redis"
      })
  void aBareSwitchReplacesItsRival(boolean replaces, String statement, String row) {
    assertEquals(replaces, Switch.in(statement).filter(change -> change.replaces(row)).isPresent());
  }

  @Test
  void aReplyThatEchoesTheFactDoesNotHideIt() throws IOException {
    thread("a")
        .turn(
            1,
            "Keep carts in Redis with a 45 minute TTL.",
            "Carts go to Redis with a 45 minute TTL.")
        .appendTo(log("a"));
    taken();
    assertLive("Redis");
  }

  @Test
  void aReasonIsNoRowAndThePersonsWordsBeatTheReplys() throws IOException {
    thread("a")
        .turn(
            1,
            "Use SQLite for the main store. We run a single box and I don't want another daemon to babysit.",
            "Understood. SQLite is the main store.")
        .turn(
            2,
            "One hard rule: never store weights as floats. All weights are whole grams.",
            "Noted. Weights stay whole grams in the database and in exports.")
        .turn(
            3,
            "Switch to MariaDB 11, SQLite locks under load. The import hit it with 30 users.",
            "Agreed.")
        .appendTo(log("a"));
    taken();
    assertLive("weights are whole grams", "MariaDB");
  }
}
