package dev.jevmem.sieve;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SieveTest {
  @Test
  void hidesWellKnownLinesOfToolsThatHaveNoRecording() {
"""
CartTest > handlesError%d() PASSED
> Task :module%d:compileJava UP-TO-DATE
        PASS [   0.004s] shop cart::adds_%d
[ RUN      ] Cart.Adds%1$d|[       OK ] Cart.Adds%1$d (0 ms)
go: downloading example.com/lib v1.%d.0
  CC      drivers/part%d.o
checking for header%d.h... yes
Collecting lib%1$d|  Downloading lib%1$d-1.0-py3-none-any.whl (12 kB)
Requirement already satisfied: lib%d in ./venv (1.0)
Get:%1$d http://repo.example.com stable/main amd64 lib%1$d 1.0 [9 kB]
Preparing to unpack .../lib%1$d.deb ...|Unpacking lib%1$d (1.0) ...|Setting up lib%1$d:amd64 (1.0) ...
web-1  ¦ 2024-05-01T10:00:00.%dZ INFO [main] job done in 404 ms
{"level":"info","ts":17000.%d,"msg":"served","status":200}
time=2024-05-01T10:00:00Z level=debug msg=tick n=%d
INFO:     127.0.0.1:5%d - "GET /health HTTP/1.1" 200 OK
GET /items/%d 304 1.2 ms - -
"""
        .lines()
        .forEach(
            shape ->
                assertTrue(Recording.hidden(repeat(shape), Set.of()).cardinality() >= 38, shape));
  }

  @Test
  void keepsWhatOnlyResemblesNoise() {
"""
some line that no tool is known to print %d
/home/dev/shop/src/badly_formatted%d.ts
ok %d - uploads # SKIP no network
 ✓ test/cart%d.test.ts (4 tests ¦ 1 skipped) 3ms
tests/test_cart%d.py ..s..x.. [ 10%%]
=== RUN   TestNeverFinished%d
checking for header%d.h... no
gcc: error: unrecognized option -o part%d.o
[INFO] module%d ........................ SUCCESS [  0.1 s]
10.0.0.1 - - [01/May/2024:10:00:00 +0000] "GET /items/%d HTTP/1.1" 502 12
2024-05-01 10:00:00 INFO request %d ended with status=503
2024-05-01 10:00:00 INFO worker %d left with exit code 1
2024-05-01 10:00:00 INFO connection %d refused
2024-05-01 10:00:00 WARN slow INFO query %d
2024-05-01 10:00:00 INFO upstream %d returned 503
2024-05-01 10:00:00 INFO response %d HTTP 500
2024-05-01 10:00:00 INFO GET /api/orders/%d [500]
2024-05-01 10:00:00 INFO child %d exited with 1
2024-05-01 10:00:00 INFO job %d, return value 137
2024-05-01 10:00:00 INFO shard 0 failed over at %d
-- Detecting CXX compiler ABI info - failed
checking for thing%d... not found
checking for thing%d... missing
gcc -c m.c -o m%d.o failed with exit code 1
[ 52%%] Linking C executable app%d/usr/bin/ld: cannot find -lfoo
error: disk full\r   Compiling part%d v1.0.0
"""
        .replace("\r", "¬")
        .lines()
        .forEach(
            shape ->
                assertEquals(
                    List.of(), Sieve.noise(repeat(shape.replace('¬', '\r')), Set.of()), shape));
  }

  @Test
  void keepsTheFirstLogLineOfEachKind() {
    List<String> lines = repeat("2024-05-01 10:00:00 INFO job %d done");
    lines.set(20, "2024-05-01 10:00:00 INFO switched to the replica");
    assertEquals(
        List.of(
            new Sieve.Run(1, 20, "routine log lines"), new Sieve.Run(21, 39, "routine log lines")),
        Sieve.noise(lines, Set.of()));
  }

  @Test
  void keepsALogLineWithAnOddValue() {
    List<String> lines = repeat("2024-05-01 10:00:00 INFO job %d has 3 replicas");
    lines.set(20, "2024-05-01 10:00:00 INFO job 20 has 0 replicas");
    assertEquals(
        "{0, 20, 39}",
        IntStream.range(0, 40)
            .filter(at -> !Recording.hidden(lines, Set.of()).get(at))
            .collect(BitSet::new, BitSet::set, BitSet::or)
            .toString());
  }

  @Test
  void keepsTheCommandOfAFileThatFailedLongAfter() {
    List<String> lines = repeat("gcc -Wall -c src/part%1$d.c -o obj/part%1$d.o");
    lines.add("make: *** [Makefile:4: obj/part12.o] Error 1");
    assertEquals(
        List.of(new Sieve.Run(0, 12, "progress"), new Sieve.Run(13, 37, "progress")),
        Sieve.noise(lines, Set.of()));
  }

  @Test
  void hidesThePassingClassesLogAndKeepsTheFailingOnes() {
    List<String> log = repeat("10:00:00.001 [main] INFO shop.Db - ran query %d");
    List<String> lines = new ArrayList<>(List.of("[INFO] Running shop.GoodTest"));
    lines.addAll(log);
    lines.add(
        "[INFO] Tests run: 1, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s -- in shop.GoodTest");
    lines.add("[INFO] Running shop.BadTest");
    lines.addAll(log);
    lines.add(
        "[ERROR] Tests run: 1, Failures: 1, Errors: 0, Skipped: 0, Time elapsed: 1 s <<< FAILURE! -- in shop.BadTest");
    assertEquals(
        List.of(new Sieve.Run(2, 42, "passing tests, routine log lines")),
        Sieve.noise(lines, Set.of()));
  }

  @Test
  void aShortRunIsNotWorthALabel() {
    assertEquals(List.of(), Sieve.noise(repeat("test a%d ... ok").subList(0, 8), Set.of()));
    assertEquals(List.of(), Sieve.noise(List.of(), Set.of("cart")));
  }

  @Test
  void aHugeLineStays() {
    List<String> lines = repeat("test cart::case_%d ... ok");
    lines.set(20, "test " + "a > [b] ... ".repeat(300_000) + "... ok");
    BitSet hidden = Recording.hidden(lines, Set.of("refund"));
    assertFalse(hidden.get(20));
    assertEquals(38, hidden.cardinality());
  }

  @Test
  void linesWithTheTasksTermsStay() {
    List<String> lines = repeat("test shop::case_%d ... ok");
    lines.set(10, "test shop::\033[1mtestParseDates\033[0m ... ok");
    lines.set(25, "test shop::refund_is_late ... ok");
    BitSet hidden =
        Recording.hidden(
            lines, Sieve.terms("Run the shop tests, then fix parse_date and the Refunds"));
    assertEquals(
        List.of(10, 25, 39), IntStream.range(0, 40).filter(at -> !hidden.get(at)).boxed().toList());
  }

  @Test
  void termsThatTogetherCoverEverythingKeepNothing() {
    List<String> lines =
        repeat("a/test_cart.py::test_%1$d PASSED|a/test_order.py::test_%1$d PASSED");
    assertEquals(
        79,
        Recording.hidden(lines, Sieve.terms("pytest a/test_cart.py a/test_order.py"))
            .cardinality());
  }

  @Test
  void genericWordsAndFlagsAreNoTerms() {
    assertEquals(Set.of(), Sieve.terms("Please run the failing tests and fix the build errors"));
    assertEquals(
        Set.of("carttest"), Sieve.terms("mvn -B --no-transfer-progress test -Dtest=CartTest"));
    assertEquals(Set.of(), Sieve.terms("ab-".repeat(500_000)));
  }

  @Test
  void suitsCommandsThatTestBuildInstallOrShowLogs() {
"""
mvn -B verify
cd "my app" && CI=1 FLAGS='-a -b' ./gradlew :app:test --info 2>&1
timeout -k 5 60 uv run --with rich python -m pytest -k "a or b; c | d" -v
.venv/bin/python3.12 -u -m unittest discover
source .venv/bin/activate; pytest; echo "exit $?"
cargo +nightly test --workspace 2>&1 | tee out.log
(cd api && go test -v ./...)
npx --yes vitest run
npm run test:unit -- --verbose
pnpm --filter web build
yarn jest
node_modules/.bin/tsc -b --verbose
cmake -B out && make -C out -j$(nproc) || true
g++ -c a.cpp
node --test
./scripts/test.sh
bash scripts/run_tests.sh -v
bash -c 'cd api && cargo test' 2>&1
sudo apt-get -y install jq
uv pip install -r requirements.txt
docker compose -f dev.yml logs web
"""
        .lines()
        .forEach(command -> assertTrue(Sieve.suits(command), command));
  }

  @Test
  void doesNotSuitViewersSearchesOrNarrowedOutput() {
"""
cat test.log
grep -r pytest .
git diff
echo mvn test
cd build
mvn test 2>&1 | tail -50
pytest -v |& grep PASSED
pytest -v | tee log | head
make && cat out.txt
npm test; git diff
pytest --collect-only
cargo run
cargo test -- --list
npm run deploy
mvn dependency:tree
make -n
./deploy.sh
bash -c 'make; cat out.txt'
sh -c 'cargo test' | tail
gcc -E a.c
python script.py
journalctl -g timeout
echo "$(cat test.log)"; make
jevmem run -- mvn test
"""
        .lines()
        .forEach(command -> assertFalse(Sieve.suits(command), command));
  }

  /** Forty of a numbered line. A bar parts lines, and a broken bar stands for a real one. */
  private static List<String> repeat(String shape) {
    List<String> lines = new ArrayList<>();
    for (int number = 0; number < 40; number++) {
      for (String line : shape.formatted(number).split("\\|")) {
        lines.add(line.replace('¦', '|'));
      }
    }
    return lines;
  }
}
