package dev.jevmem.decide;

import com.fasterxml.jackson.annotation.JsonIgnore;

/** A probability and the threshold that it was held to, kept for {@code why}. */
public record Score(String name, double value, String setting, double threshold) {
  @JsonIgnore
  public boolean isReached() {
    return value >= threshold;
  }
}
