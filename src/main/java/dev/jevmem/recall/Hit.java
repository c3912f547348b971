package dev.jevmem.recall;

import dev.jevmem.memory.Row;

/** A row, and how well it fits a prompt, from 0 to 1. */
public record Hit(Row row, double score) {
  public double rounded() {
    return Math.round(score * 1000) / 1000.0;
  }
}
