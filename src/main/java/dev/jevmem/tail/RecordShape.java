package dev.jevmem.tail;

import java.util.Set;
import java.util.function.Predicate;

/**
 * What a reader must know of a log's records to pass over most of them undecoded.
 *
 * @param opener how a record starts, to find one that shares a line with another or with debris
 * @param isUnwanted true only if a record's first few hundred bytes prove that it is not needed
 * @param fields the field names to keep, at any depth; all other values are skipped
 */
public record RecordShape(String opener, Predicate<String> isUnwanted, Set<String> fields) {}
