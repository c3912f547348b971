package dev.jevmem.project;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Says whether a working folder, as a log records it, belongs to a project. */
public final class Membership {
  private static final String ANY_COMMIT = "*";

  private final Path root;
  private final List<String> aliases;
  private final Set<Path> worktrees;
  private final Map<String, Boolean> answers = new ConcurrentHashMap<>();

  /**
   * Answers are cached, so use one instance for one pass over the logs.
   *
   * @param formerWorktrees worktrees seen on earlier passes, which may have been removed since
   */
  public Membership(Project project, List<String> aliases, Collection<Path> formerWorktrees) {
    this.root = project.root();
    this.aliases = aliases;
    this.worktrees = new HashSet<>(formerWorktrees);
    Git.topLevel(root).ifPresent(top -> worktrees.addAll(Git.worktrees(top)));
  }

  public Set<Path> worktrees() {
    return worktrees;
  }

  /** {@code commit} is the one that the conversation started on, or empty. */
  public boolean includes(String folder, String commit) {
    return !folder.isEmpty()
        && answers.computeIfAbsent(folder + "\n" + commit, unused -> decide(folder, commit));
  }

  /** Whether the folder is another project's, whatever the commit. */
  public boolean excludes(String folder) {
    return !includes(folder, ANY_COMMIT);
  }

  private boolean decide(String folder, String commit) {
    if (aliases.stream().anyMatch(alias -> comparable(folder).startsWith(comparable(alias)))) {
      return true;
    }
    try {
      if (!Path.of(folder).isAbsolute()) {
        return false;
      }
      Path real = RealPaths.of(Path.of(folder));
      return owns(Git.inMainCheckout(real))
          || aliases.stream().anyMatch(alias -> real.startsWith(RealPaths.of(root.resolve(alias))))
          || (!Files.exists(real) && wasWorktree(real, commit));
    } catch (InvalidPathException fromAnotherSystem) {
      return false;
    }
  }

  /** Inside the root, and not inside a nearer project. */
  private boolean owns(Path folder) {
    if (!folder.startsWith(root)) {
      return false;
    }
    Optional<Path> nearest =
        Project.configuredFolder(folder)
            .filter(at -> at.startsWith(root))
            .or(() -> Git.topLevel(folder));
    return nearest.map(root::startsWith).orElse(true);
  }

  private boolean wasWorktree(Path gone, String commit) {
    Path top = Git.topLevel(root).orElse(null);
    if (top == null) {
      return false;
    }
    for (Path worktree : worktrees) {
      if (gone.startsWith(worktree) && !Files.exists(worktree.resolve(".git"))) {
        return owns(top.resolve(worktree.relativize(gone)));
      }
    }
    // Made and removed while nothing watched: the commit is the only evidence left.
    return top.equals(root)
        && !gone.startsWith(root)
        && (gone.toString().contains("worktree") || gone.endsWith(root.getFileName()))
        && !commit.isEmpty()
        && isInNoProject(gone)
        && (commit.equals(ANY_COMMIT) || Git.hasCommit(top, commit));
  }

  private static boolean isInNoProject(Path folder) {
    return Project.configuredFolder(folder).isEmpty() && Git.topLevel(folder).isEmpty();
  }

  /** Forward slashes and a closing one; Windows paths also lose their letter case. */
  private static String comparable(String path) {
    String plain = path.replace('\\', '/').replaceFirst("^//\\?/", "").replaceFirst("/*$", "/");
    return plain.matches("[A-Za-z]:/.*") ? plain.toLowerCase(Locale.ROOT) : plain;
  }
}
