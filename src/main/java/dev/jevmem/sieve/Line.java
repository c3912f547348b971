package dev.jevmem.sieve;

import java.util.EnumSet;
import java.util.Set;

/** One line of output, as it was recognised and as it is judged so far. */
final class Line {
  private static final Set<Role> NOISE = EnumSet.range(Role.PASSING, Role.LOG);

  /** Without colour codes and trailing space. */
  final String text;

  final String tool;
  final Set<Role> roles;

  /** The test or file that the line is about, or empty. */
  final String name;

  /** The kind of noise that it is, or KEPT, or FILLER. */
  Role verdict = Role.KEPT;

  /** Whether it is part of a report or of a failing test's output. */
  boolean held;

  /** For a start, whether its verdict was seen, and the other way round. */
  boolean paired;

  Line(String text, String tool, Set<Role> roles, String name) {
    this.text = text;
    this.tool = tool;
    this.roles = roles;
    this.name = name;
    for (Role role : roles) {
      if (NOISE.contains(role) || role == Role.FILLER) {
        verdict = role;
      }
    }
  }

  static Line unknown(String text) {
    return new Line(text, "", Set.of(), "");
  }

  boolean is(Role role) {
    return roles.contains(role);
  }

  boolean isNoise() {
    return NOISE.contains(verdict);
  }

  boolean isKept() {
    return verdict == Role.KEPT;
  }

  void keep() {
    verdict = Role.KEPT;
  }

  void hold() {
    held = true;
    keep();
  }

  static int indent(String text) {
    int at = 0;
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }
}
