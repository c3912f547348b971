package dev.jevmem.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The launcher's choices, with scripts that stand in for JVMs and print their arguments. {@code
 * .ci/install-check} runs it on real ones.
 */
class LauncherTest {
  private static final String CLASS_DATA = "-XX:SharedArchiveFile=";

  @TempDir Path temp;
  private Path install;
  private Path launcher;
  private Path java;

  @BeforeEach
  void unpack() throws IOException {
    install = temp.toRealPath().resolve("my programs/jevmem");
    for (String file : List.of("bin/jevmem", "libexec/class-data.sh")) {
      Files.createDirectories(install.resolve(file).getParent());
      Files.copy(Path.of(file), install.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Files.createFile(install.resolve("jevmem.jar"));
    launcher = install.resolve("bin/jevmem");
    java = Files.createDirectory(temp.resolve("path")).resolve("java");
    switchTo(jvm("17.0.15"));
  }

  @Test
  void findsItsJarThroughLinksAndPassesArgumentsUnchanged() throws Exception {
    Files.createSymbolicLink(temp.resolve("bin"), install.resolve("bin"));
    Path link = Files.createSymbolicLink(temp.resolve("path/j"), Path.of("../bin/jevmem"));
    for (Path start : List.of(link, temp.resolve("bin/jevmem"))) {
      launcher = start;
      String out = run("add", "two words", "*", "").ok().out();
      assertTrue(out.endsWith(install.resolve("jevmem.jar") + "\nadd\ntwo words\n*\n\n"), out);
    }
  }

  @Test
  void namesAJavaThatIsTooOldButLetsAPromptThrough() throws Exception {
    for (List<String> old : List.of(List.of("1.8.0_452", "8"), List.of("11.0.27", "11"))) {
      switchTo(jvm(old.get(0)));
      Run list = run("list");
      assertEquals(1, list.code());
      assertTrue(
          list.err().matches("jevmem: Java 17 .* is Java " + old.get(1) + ";.*\n"), list.err());
      assertEquals(new Run(0, "", ""), run("hook"));
    }
  }

  @Test
  void makesClassDataOnceForEachJvmAndNeverInAHook() throws Exception {
    assertEquals("", classData("hook"));
    String first = classData("list");
    assertTrue(Files.exists(Path.of(first)));
    assertEquals(first, classData("hook"));

    Path before = java.toRealPath();
    switchTo(jvm("25"));
    assertEquals("", classData("hook"));
    assertNotEquals(first, classData("list"));
    switchTo(before);
    assertEquals(first, classData("list"));
  }

  @Test
  void anUpgradeInPlaceDropsTheClassDataEvenIfItsFilesAreOlder() throws Exception {
    for (Path upgraded : List.of(java, install.resolve("jevmem.jar"))) {
      String stale = classData("list");
      Files.setLastModifiedTime(upgraded, FileTime.fromMillis(1_000_000));
      assertEquals("", classData("hook"));
      assertTrue(Files.isRegularFile(Path.of(classData("list"))));
      assertFalse(Files.exists(Path.of(stale)));
    }
  }

  @Test
  void followsAVersionManagersShim() throws Exception {
    Path chosen = Files.createSymbolicLink(temp.resolve("chosen"), java.toRealPath());
    switchTo(script(temp.resolve("shim"), "exec '" + chosen + "' \"$@\""));
    String first = classData("list");
    assertEquals(first, classData("list"));
    Files.delete(chosen);
    Files.createSymbolicLink(chosen, jvm("21.0.7"));
    assertNotEquals(first, classData("list"));
  }

  private String classData(String command) throws Exception {
    Run run = run(command).ok();
    assertEquals("", run.err());
    return run.out()
        .lines()
        .filter(word -> word.startsWith(CLASS_DATA))
        .map(word -> word.substring(CLASS_DATA.length()))
        .findFirst()
        .orElse("");
  }

  private Path jvm(String version) throws IOException {
    Path home = temp.resolve("java " + version);
    return script(
        Files.createDirectories(home.resolve("bin")).resolve("java"),
        """
        case $* in
          *Settings*) printf '    java.home = %%s\\n\\nopenjdk version "%%s"\\n' '%s' %s >&2 ;;
          *-Xshare:dump*) for word; do case $word in *.jsa) : >"${word#*=}" ;; esac; done ;;
          *) printf '%%s\\n' "$@" ;;
        esac
        """
            .formatted(home, version));
  }

  private static Path script(Path file, String body) throws IOException {
    assertTrue(Files.writeString(file, "#!/bin/sh\n" + body).toFile().setExecutable(true));
    return file;
  }

  private void switchTo(Path program) throws IOException {
    Files.deleteIfExists(java);
    Files.createSymbolicLink(java, program);
  }

  private Run run(String... args) throws Exception {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).directory(temp.toFile());
    builder.environment().clear();
    builder.environment().put("HOME", temp.toString());
    builder.environment().put("PATH", java.getParent() + ":/usr/bin:/bin");
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, err);
  }
}
