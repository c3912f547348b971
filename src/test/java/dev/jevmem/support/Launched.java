package dev.jevmem.support;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.awaitility.Awaitility;

/** A real {@code bin/jevmem} process, with its output in files. */
public record Launched(Process process, Path outFile, Path errFile) implements AutoCloseable {

  public String out() throws IOException {
    return Files.readString(outFile);
  }

  public String err() throws IOException {
    return Files.readString(errFile);
  }

  public Run finish() throws Exception {
    assertTrue(process.waitFor(180, TimeUnit.SECONDS), "still running");
    return new Run(process.exitValue(), out(), err());
  }

  public Launched untilWatching() {
    eventually(() -> err().contains("watching"));
    return this;
  }

  public static void eventually(Callable<Boolean> condition) {
    Awaitility.await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(45))
        .until(condition);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
