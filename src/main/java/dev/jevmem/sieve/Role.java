package dev.jevmem.sieve;

/**
 * What a line of a known shape means. Only the first five, and starts of passing tests, are noise.
 */
enum Role {
  PASSING,
  PROGRESS,
  DOWNLOAD,
  FILES,
  LOG,
  /** A blank line or a rule: hidden only between noise. */
  FILLER,
  /** Noise only right after noise of the same tool. */
  SEQUEL,
  /** Noise only if it has no alarming word. */
  CALM,
  /** A command line: noise only if it has no words of a sentence. */
  COMMAND,
  /** Stays if the line after it does, to say whose line that is. */
  TITLE,
  /** Stays, and is no cause for alarm whatever its words. */
  KEPT,
  /** A passing test in a tree of suites. */
  TICK,
  /** The runner's own only under a file's heading. Elsewhere, something else drew it. */
  FILED,
  /** A suite in such a tree. */
  HEADING,
  /** A failure that follows what the test printed, with nothing to mark where that began. */
  LATE,
  /** Heads the tree of one test file, into which the runner lets no other output. */
  FILE,
  /** The runner begins: nothing before this was printed by its tests. */
  BANNER,
  /** A test starts or goes on. Noise once that test has passed. */
  START,
  /** The test that starts has the output to itself until it finishes or pauses. */
  OWN,
  PAUSE,
  /** The verdict on the named test, or with no name on the one that started last. */
  FINISH,
  /** Noise only if the test's start was seen. */
  PAIRED,
  /** A test failed. */
  FAIL,
  /** Something failed. If it names a file, the command that built that file stays. */
  BLAME,
  /** Opens a report, in which everything stays. */
  OPEN,
  /** Opens a report that lasts while the lines are indented deeper. */
  BLOCK,
  /** A test's line is cut short by what it prints, which stays up to the verdict. */
  PRINTING,
  /** A verdict on a line of its own, as several runners give it after a test's output. */
  VERDICT,
  /** Closes the tool's report. */
  CLOSE,
  /** The runner ends, which closes its report unless this run is only quoted there. */
  END
}
