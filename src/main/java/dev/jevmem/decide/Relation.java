package dev.jevmem.decide;

import dev.jevmem.encoder.Encoder;
import dev.jevmem.encoder.Input;

/** How a new statement bears on an old row, as probabilities. What is left over is "unrelated". */
public record Relation(double replaces, double restates, double adds, double finishes) {

  public static Relation between(String statement, String row) {
    float[] p = Encoder.shared().run(Input.pair(statement, row)).relation();
    return new Relation(p[1], p[2], p[3], p[4]);
  }
}
