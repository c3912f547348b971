package dev.jevmem.remote;

/**
 * A service gave no usable answer. The message is safe to store: it holds no key and none of the
 * service's words.
 */
final class Unavailable extends Exception {
  Unavailable(String message) {
    super(message);
  }
}
