package dev.jevmem.audit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Failure;
import dev.jevmem.project.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** A project's files as they are now, less those that git ignores. */
final class Repository {
  private static final int LARGEST_FILE = 1 << 20;
  private static final int USES_KEPT = 20;
  private static final int HASH_MASK = (1 << 16) - 1;
  // Each byte's lower-case form, or 0 if it is no part of a word.
  private static final int[] FOLDED =
      IntStream.range(0, 256)
          .map(
              c ->
                  c < 128 && (Character.isLetterOrDigit(c) || c == '_')
                      ? Character.toLowerCase(c)
                      : 0)
          .toArray();
  // Prose and comments go on naming things long after they have gone.
  private static final Pattern PROSE =
      Pattern.compile(
          "(?i).*\\.(?:md|mdx|mdc|rst|adoc|log|patch|diff)|(?:.*/)?(?:readme|changelog|changes|history|news|notes|todo)(?:\\.txt)?|(?:.*/)?docs?/.*\\.txt");
  private static final Pattern COMMENT = Pattern.compile("\\s*+(?://|/\\*|\\* |#[ #]|-- |<!--|;;)");

  private final Path root;
  private final List<String> files;
  private final Set<String> ignored = new HashSet<>();
  // Files and folders by their last part, with and without its extension.
  private final Map<String, List<String>> byName = new HashMap<>();

  /**
   * {@code paths} are those that will be asked about, so that git is asked only once which it
   * ignores.
   */
  Repository(Path root, String memoryFile, Collection<String> paths) throws IOException {
    this.root = root;
    this.files =
        list(paths).stream()
            .distinct()
            .filter(
                file ->
                    !file.equals(memoryFile)
                        && Files.exists(root.resolve(file), LinkOption.NOFOLLOW_LINKS))
            .toList();
    Set<String> seen = new HashSet<>();
    for (String file : files) {
      for (String path = file;
          !path.isEmpty() && seen.add(path);
          path = path.substring(0, Math.max(0, path.lastIndexOf('/')))) {
        String name = lastPart(path);
        byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(path);
        if (name.indexOf('.', 1) > 0) {
          byName
              .computeIfAbsent(name.substring(0, name.indexOf('.', 1)), unused -> new ArrayList<>())
              .add(path);
        }
      }
    }
  }

  /**
   * Outside a repository, an empty one is lent to git so that it still applies the ignore files.
   */
  private List<String> list(Collection<String> paths) throws IOException {
    Path lent = Git.topLevel(root).isPresent() ? null : Files.createTempDirectory("jevmem");
    try {
      List<String> git =
          lent == null ? List.of() : List.of("--git-dir", lent.toString(), "--work-tree", ".");
      if (lent != null) {
        Git.run(lent, "init", "--bare");
      }
      List<String> asked = paths.stream().flatMap(path -> Stream.of(path, path + "/")).toList();
      ignored.addAll(
          names(
                  git,
                  Stream.concat(
                      Stream.of("-c", "core.quotePath=false", "check-ignore", "--"),
                      asked.stream()))
              .orElse(List.of()));
      return names(git, Stream.of("ls-files", "-z", "--cached", "--others", "--exclude-standard"))
          .orElseThrow(
              () ->
                  new Failure(
                      "git could not list the project's files; check that `git status` works here"));
    } finally {
      FileUtils.deleteQuietly(lent == null ? null : lent.toFile());
    }
  }

  private Optional<List<String>> names(List<String> git, Stream<String> arguments) {
    return Git.run(root, Stream.concat(git.stream(), arguments).toArray(String[]::new))
        .map(
            bytes ->
                Stream.of(new String(bytes, UTF_8).split("[\\x00\\n]"))
                    .filter(name -> !name.isEmpty())
                    .toList());
  }

  static String lastPart(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  List<String> files() {
    return files;
  }

  List<String> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /**
   * Whether some file or folder ends in this path. People leave out the start, and the extension.
   */
  boolean has(String path) {
    return named(lastPart(path)).stream()
        .anyMatch(
            found ->
                ("/" + found).endsWith("/" + path) || ("/" + found).contains("/" + path + "."));
  }

  /** Build output, local settings and submodules are not ours to judge. */
  boolean isOutOfSight(String path) {
    String first = path.split("/")[0];
    return ignored.contains(path)
        || ignored.contains(path + "/")
        || Files.exists(root.resolve(first).resolve(".git"));
  }

  /** A file's bytes as Latin-1 text; empty for a link, or a binary or very large file. */
  String read(String file) {
    Path path = root.resolve(file);
    try {
      BasicFileAttributes attributes =
          Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      String text =
          attributes.isRegularFile() && attributes.size() <= LARGEST_FILE
              ? Files.readString(path, ISO_8859_1)
              : "";
      return text.indexOf('\0') < 0 ? text : "";
    } catch (IOException unreadable) {
      return "";
    }
  }

  /** Some of the lines of code in which each of these words stands. The words are in lower case. */
  Map<String, List<String>> uses(Set<String> words) {
    Map<String, List<String>> uses = new ConcurrentHashMap<>();
    boolean[] hashes = new boolean[HASH_MASK + 1];
    words.forEach(word -> hashes[word.hashCode() & HASH_MASK] = true);
    if (!words.isEmpty()) {
      files.parallelStream()
          .filter(file -> !PROSE.matcher(file).matches() && !Manifests.isLock(file))
          .forEach(file -> scan(read(file), words, hashes, uses));
    }
    return uses;
  }

  /** Hashes each word as it goes, so that only the few that may be wanted become strings. */
  private static void scan(
      String text, Set<String> words, boolean[] hashes, Map<String, List<String>> uses) {
    byte[] bytes = (text + " ").getBytes(ISO_8859_1);
    int start = 0;
    int hash = 0;
    for (int at = 0; at < bytes.length; at++) {
      int c = FOLDED[bytes[at] & 0xff];
      if (c != 0) {
        hash = 31 * hash + c;
      } else {
        if (hash != 0 && hashes[hash & HASH_MASK]) {
          note(text, start, at, words, uses);
        }
        start = at + 1;
        hash = 0;
      }
    }
  }

  private static void note(
      String text, int start, int end, Set<String> words, Map<String, List<String>> uses) {
    String word = text.substring(start, end).toLowerCase(Locale.ROOT);
    if (words.contains(word) && uses.getOrDefault(word, List.of()).size() < USES_KEPT) {
      String before = text.substring(Math.max(0, start - 200), start);
      String line =
          before.substring(before.lastIndexOf('\n') + 1)
              + text.substring(start, Math.min(text.length(), end + 200)).split("\n", 2)[0];
      if (!COMMENT.matcher(line).lookingAt()) {
        uses.computeIfAbsent(word, unused -> Collections.synchronizedList(new ArrayList<>()))
            .add(line);
      }
    }
  }
}
