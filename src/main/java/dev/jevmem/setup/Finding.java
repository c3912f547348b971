package dev.jevmem.setup;

/** The state of one link in the chain, and the cure if it needs one. */
public record Finding(String check, Status status, String detail, String cure) {

  /** Only {@code BROKEN} makes {@code doctor} fail. */
  public enum Status {
    OK,
    WARN,
    BROKEN
  }

  static Finding ok(String check, String detail) {
    return new Finding(check, Status.OK, detail, "");
  }

  static Finding warn(String check, String detail, String cure) {
    return new Finding(check, Status.WARN, detail, cure);
  }

  static Finding broken(String check, String detail, String cure) {
    return new Finding(check, Status.BROKEN, detail, cure);
  }
}
