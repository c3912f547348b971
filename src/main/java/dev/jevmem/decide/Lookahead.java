package dev.jevmem.decide;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * Decides the coming exchanges on every core. The embedded decider does not look at the rows, so
 * only what is done with its decisions must keep to the order of time.
 */
final class Lookahead {
  private static final int CORES = Runtime.getRuntime().availableProcessors();
  private static final int MOST_THREADS = 8;
  private static final ExecutorService THREADS =
      new ForkJoinPool(
          Math.min(CORES, MOST_THREADS),
          ForkJoinPool.defaultForkJoinWorkerThreadFactory,
          null,
          true);

  private final Map<Exchange, Future<Decision>> coming = new HashMap<>();

  /** Drops whatever was expected before. */
  void expect(List<Exchange> exchanges, Function<Exchange, Decision> decide) {
    coming.values().forEach(decision -> decision.cancel(false));
    coming.clear();
    exchanges.forEach(
        exchange ->
            coming.computeIfAbsent(
                exchange, unused -> THREADS.submit(() -> decide.apply(exchange))));
  }

  /** Empty if the exchange was not expected, or failed: deciding it again shows why. */
  Optional<Decision> take(Exchange exchange) {
    Future<Decision> decision = coming.remove(exchange);
    try {
      return decision == null ? Optional.empty() : Optional.of(decision.get());
    } catch (ExecutionException | InterruptedException e) {
      return Optional.empty();
    }
  }
}
