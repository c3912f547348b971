package dev.jevmem.decide;

import java.util.List;
import java.util.function.Supplier;

/** Says what in an exchange is worth keeping. */
public interface Decider {
  /** A live row, as a decider may be shown it. */
  record Known(String id, String kind, String text) {}

  /** {@code related} gives the live rows nearest to the exchange, for a decider that wants them. */
  Decision decide(Exchange exchange, Supplier<List<Known>> related);
}
