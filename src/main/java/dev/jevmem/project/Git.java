package dev.jevmem.project;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** What jevmem needs to know of git, read from its files where that is possible. */
public final class Git {
  private static final List<String> OPERATIONS =
      List.of("MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD");

  private static final int MAX_OUTPUT = 32 << 20;

  private Git() {}

  public static Optional<Path> topLevel(Path folder) {
    for (Path at = folder; at != null; at = at.getParent()) {
      if (Files.exists(at.resolve(".git"))) {
        return Optional.of(at);
      }
    }
    return Optional.empty();
  }

  /** The same place in the main checkout, if {@code folder} is in a linked worktree. */
  public static Path inMainCheckout(Path folder) {
    Path top = topLevel(folder).orElse(null);
    if (top == null) {
      return folder;
    }
    Path gitDir = gitDir(top);
    // A submodule has no commondir, and a bare repository has no main checkout.
    return firstLine(gitDir.resolve("commondir"))
        .map(common -> RealPaths.of(gitDir.resolve(common)))
        .filter(common -> common.endsWith(".git") && linksBack(gitDir, top))
        .map(common -> common.resolveSibling(top.relativize(folder)).normalize())
        .orElse(folder);
  }

  /** A downloaded folder could otherwise name any repository as its main checkout. */
  private static boolean linksBack(Path gitDir, Path top) {
    return !gitDir.startsWith(top) && Files.exists(gitDir.resolve("gitdir"));
  }

  /** The linked worktrees that git lists for this checkout, deleted ones included. */
  static List<Path> worktrees(Path top) {
    File[] entries = top.resolve(".git/worktrees").toFile().listFiles();
    return Stream.of(entries == null ? new File[0] : entries)
        .map(File::toPath)
        .flatMap(entry -> firstLine(entry.resolve("gitdir")).map(entry::resolve).stream())
        .map(dotGit -> RealPaths.of(dotGit.resolveSibling(".")))
        .toList();
  }

  /** Whether a merge, rebase, cherry-pick or revert is waiting to be finished. */
  public static boolean isMidOperation(Path folder) {
    return topLevel(folder)
        .map(Git::gitDir)
        .filter(gitDir -> OPERATIONS.stream().anyMatch(name -> Files.exists(gitDir.resolve(name))))
        .isPresent();
  }

  /** The file that git holds while it changes the working tree, if this is in a repository. */
  public static Optional<Path> indexLock(Path folder) {
    return topLevel(folder).map(top -> gitDir(top).resolve("index.lock"));
  }

  public static boolean isTracked(Path file) {
    return run(
            file.resolveSibling("."), "ls-files", "--error-unmatch", file.getFileName().toString())
        .isPresent();
  }

  static boolean hasCommit(Path top, String hash) {
    return hash.matches("[0-9a-f]{40,64}") && run(top, "cat-file", "-e", hash).isPresent();
  }

  /** What git prints; empty if it fails or is not installed. */
  public static Optional<byte[]> run(Path folder, String... arguments) {
    try {
      Process git = start(folder, arguments);
      byte[] output = git.getInputStream().readAllBytes();
      return git.onExit().join().exitValue() == 0 ? Optional.of(output) : Optional.empty();
    } catch (IOException noGit) {
      return Optional.empty();
    }
  }

  /** As much as git prints within the time, for questions that a long history makes slow. */
  public static byte[] runBriefly(Path folder, Duration patience, String... arguments) {
    try {
      Process git = start(folder, arguments);
      CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS)
          .execute(git.toHandle()::destroy);
      try (InputStream output = git.getInputStream()) {
        return output.readNBytes(MAX_OUTPUT);
      }
    } catch (IOException noGit) {
      return new byte[0];
    }
  }

  private static Process start(Path folder, String... arguments) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of("git", "-c", "core.fsmonitor=false"), Stream.of(arguments))
                .toList());
    // A partial clone would otherwise ask its remote for what it lacks.
    builder.environment().put("GIT_ALLOW_PROTOCOL", "none");
    return builder
        .directory(folder.toFile())
        .redirectError(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  private static Path gitDir(Path top) {
    Path dotGit = top.resolve(".git");
    return firstLine(dotGit)
        .filter(line -> line.startsWith("gitdir:"))
        .map(line -> RealPaths.of(top.resolve(line.substring("gitdir:".length()).strip())))
        .orElse(dotGit);
  }

  private static Optional<String> firstLine(Path file) {
    try {
      return Files.isRegularFile(file)
          ? Files.readString(file).lines().findFirst()
          : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
