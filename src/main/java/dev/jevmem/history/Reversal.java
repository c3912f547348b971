package dev.jevmem.history;

import dev.jevmem.memory.Row;
import org.jspecify.annotations.Nullable;

/**
 * A row that no longer holds.
 *
 * @param by the row that replaced it; null if it was retired, or that row has left the file
 * @param turn the turn that replaced it, if that was said on this machine
 * @param now the live row, if {@code by} has been replaced in its turn
 */
public record Reversal(Row row, @Nullable Row by, @Nullable String turn, @Nullable Row now) {}
