package dev.jevmem.project;

import dev.jevmem.base.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.stream.Stream;

/** A project's folder, and the only places in it that jevmem writes to. */
public record Project(Path root) {
  public static final String CONFIG_FILE = "jevmem.config.json";

  /** The project at exactly this folder, as for {@code --root}. */
  public static Project at(Path folder) {
    if (!Files.isDirectory(folder)) {
      throw new Failure(folder + " is not a folder; pass --root an existing one");
    }
    return new Project(Git.inMainCheckout(RealPaths.of(folder)));
  }

  /** The nearest folder upwards with a config, else the git top level, else the folder itself. */
  public static Project around(Path folder) {
    Path start = Git.inMainCheckout(RealPaths.of(folder));
    return new Project(configuredFolder(start).or(() -> Git.topLevel(start)).orElse(start));
  }

  static Optional<Path> configuredFolder(Path folder) {
    for (Path at = folder; at != null; at = at.getParent()) {
      if (Files.exists(at.resolve(CONFIG_FILE))) {
        return Optional.of(at);
      }
    }
    return Optional.empty();
  }

  public Path configFile() {
    return root.resolve(CONFIG_FILE);
  }

  /** The real path of a file to write. A cloned repository's links and config are not trusted. */
  public Path inside(String name) {
    Path real = RealPaths.of(root.resolve(name));
    boolean inGit = false;
    for (Path part : real.startsWith(root) ? root.relativize(real) : real) {
      inGit |= part.toString().equalsIgnoreCase(".git");
    }
    if (!real.startsWith(root) || inGit || Files.isSymbolicLink(real)) {
      throw new Failure(
          name
              + " leads outside the project's files or is a broken link; make it a plain path in "
              + root);
    }
    return real;
  }

  /** Where private state lives. It may not exist yet. */
  public Path stateFolder() {
    return root.resolve(".jevmem");
  }

  /** Creates the state folder, owner-only and ignored by git, unless it is there. */
  public Path createStateFolder() throws IOException {
    Path folder = stateFolder();
    refuseLink(folder);
    if (Files.isRegularFile(folder)) {
      throw new Failure(folder + " is a file where jevmem needs its folder; move it away");
    }
    // Only this one level: a project that has been moved away must not be made again.
    if (!folder.toFile().mkdir() && !Files.isDirectory(folder)) {
      Files.createDirectory(folder);
    }
    try (Stream<Path> entries = Files.list(folder)) {
      entries.forEach(Project::refuseLink);
    }
    if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null
        && Files.getPosixFilePermissions(folder).stream()
            .anyMatch(p -> !p.name().startsWith("OWNER"))) {
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    }
    Path ignore = folder.resolve(".gitignore");
    if (ignore.toFile().length() == 0) {
      Files.writeString(ignore, "*\n");
    }
    return folder;
  }

  private static void refuseLink(Path path) {
    if (Files.isSymbolicLink(path)) {
      throw new Failure(
          path + " is a symbolic link, which jevmem will not write through; remove it");
    }
  }
}
