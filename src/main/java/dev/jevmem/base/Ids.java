package dev.jevmem.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** Identifiers derived from content, so that every machine arrives at the same ones. */
public final class Ids {
  private Ids() {}

  /** {@code length} characters of {@code [0-9a-z]}, at most 24. */
  public static String of(int length, Object... parts) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Object part : parts) {
        digest.update(part.toString().getBytes(UTF_8));
        digest.update((byte) 0);
      }
      String digits =
          new BigInteger(1, Arrays.copyOf(digest.digest(), 16)).setBit(128).toString(36);
      return digits.substring(digits.length() - length);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
