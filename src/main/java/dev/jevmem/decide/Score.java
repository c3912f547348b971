package dev.jevmem.decide;

/** A probability and the threshold that it was held to, kept for {@code why}. */
public record Score(String name, double value, String setting, double threshold) {}
