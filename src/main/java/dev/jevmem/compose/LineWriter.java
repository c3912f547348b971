package dev.jevmem.compose;

import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Fact;

/** Makes a row's text from a fact. */
public interface LineWriter {
  /** The person's own words, tidied. */
  LineWriter EXTRACT = (fact, exchange) -> RowText.of(fact);

  String write(Fact fact, Exchange exchange);
}
