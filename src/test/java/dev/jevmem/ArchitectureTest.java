package dev.jevmem;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  /** A package may import only those before it. */
  private static final List<String> ORDER =
      List.of(
          "base",
          "project",
          "tail",
          "transcript",
          "scrub",
          "encoder",
          "decide",
          "memory",
          "compose",
          "state",
          "remote",
          "history",
          "capture",
          "feedback",
          "recall",
          "observe",
          "audit",
          "eval",
          "view",
          "sieve",
          "drawer",
          "context",
          "agent",
          "setup",
          "cli",
          "");

  @Test
  void importsPointOneWay() {
    List<String> backwards = new ArrayList<>();
    for (JavaClass type :
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.jevmem")) {
      assertTrue(rank(type) >= 0, type + " is in a package with no place in the order");
      type.getDirectDependenciesFromSelf().stream()
          .filter(
              use ->
                  use.getTargetClass().getName().startsWith("dev.jevmem.")
                      && rank(use.getTargetClass()) > rank(type))
          .forEach(use -> backwards.add(use.getDescription()));
    }
    assertEquals(List.of(), backwards);
  }

  private static int rank(JavaClass type) {
    return ORDER.indexOf(type.getPackageName().replaceFirst("dev\\.jevmem\\.?(\\w*).*", "$1"));
  }
}
