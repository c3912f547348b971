package dev.jevmem.install;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NoticesTest {
  private static final String WORK = "[\\w.-]+\\.(jar|onnx|bin)";

  @Test
  void theNoticesNameExactlyTheLibrariesAndModelsThatShip() throws IOException {
    Set<String> shipped = new TreeSet<>(Set.of("jevmem.jar"));
    try (JarFile jar = new JarFile("target/jevmem.jar")) {
      String libraries = jar.getManifest().getMainAttributes().getValue("Class-Path");
      Stream.concat(Stream.of(libraries.split(" ")), jar.stream().map(JarEntry::getName))
          .map(path -> path.substring(path.lastIndexOf('/') + 1))
          .filter(name -> name.matches(WORK))
          .forEach(shipped::add);
    }
    Set<String> named = new TreeSet<>();
    Pattern.compile("`(" + WORK + ")`")
        .matcher(Files.readString(Path.of("THIRD-PARTY-NOTICES.md")))
        .results()
        .forEach(match -> named.add(match.group(1)));
    assertEquals(shipped, named, "THIRD-PARTY-NOTICES.md is out of date");
  }
}
