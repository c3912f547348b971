package dev.jevmem.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The dependencies and tool versions that a project declares, in the files of any common ecosystem.
 */
final class Manifests {
  static final List<String> NAMES =
      List.of(
          "package.json",
          "composer.json",
          "deno.json",
          "global.json",
          "vcpkg.json",
          "requirements*.txt",
          "requirements*.in",
          "pyproject.toml",
          "Pipfile",
          "setup.py",
          "setup.cfg",
          "environment.yml",
          "Cargo.toml",
          "rust-toolchain*",
          "go.mod",
          "Gemfile",
          "*.gemspec",
          "pom.xml",
          "*.gradle",
          "*.gradle.kts",
          "*.versions.toml",
          "*.sbt",
          "*.csproj",
          "*.fsproj",
          "*.props",
          "pubspec.yaml",
          "mix.exs",
          "Package.swift",
          "Podfile",
          "CMakeLists.txt",
          "conanfile.txt",
          "Dockerfile*",
          "*compose*.yml",
          "*compose*.yaml",
          ".tool-versions",
          "mise.toml",
          ".nvmrc",
          ".node-version",
          ".python-version",
          ".ruby-version");
  private static final Pattern MANIFEST =
      Pattern.compile(
          NAMES.stream()
              .map(name -> name.replace(".", "\\.").replace("*", ".*"))
              .collect(Collectors.joining("|")));
  private static final Pattern LOCK =
      Pattern.compile(".*(?:[.-]lock(?:\\.json|\\.yaml)?|go\\.sum)");
  private static final String VERSION = "(?<v>[\\^~<>=! ]{0,4}v?\\d[\\w.]*+)";
  private static final List<Pattern> DECLARATIONS =
      Stream.of(
              "\"(?<n>[@\\w./-]++)\"\\s*+:\\s*+\"(?:" + VERSION + "|\\*\"|latest\"|workspace:)",
              "(?m)^\\s*+(?<n>[\\w.-]++)\\s*+[=:]\\s*+(?:\\{[^}\\n]*?version\\s*=\\s*)?[\"']?"
                  + VERSION,
              "(?m)(?:^|[\"'])(?<n>[A-Za-z][\\w.-]*+)(?:\\[[\\w,-]++])? ?(?=[<>=~]=)" + VERSION,
              "(?m)^\\s*+(?:require )?(?<n>[\\w./-]+?)(?:/v\\d+)? (?=v?\\d)" + VERSION,
              "(?m)^\\s*+(?:gem|pod|\\w+\\.add_\\w+) [\"'](?<n>[\\w./-]++)[\"'](?:, *[\"']"
                  + VERSION
                  + ")?",
              "(?m)^(?<n>ruby) [\"']" + VERSION,
              "[\"'][\\w.-]++:(?<n>[\\w.-]++)(?::" + VERSION + ")?",
              "<artifactId>(?<n>[\\w.-]++)</artifactId>(?:\\s*+<version>" + VERSION + ")?",
              "<(?<n>[\\w-]++)\\.version>" + VERSION,
              "Include=\"(?<n>[\\w.]++)\"(?: Version=\"" + VERSION + ")?",
              "(?:find_package\\(|(?m:^))(?<n>[\\w-]++)[ /](?=\\d)" + VERSION,
              "find_package\\((?<n>[\\w-]++)" + VERSION + "?",
              "\\{:(?<n>\\w++), \"" + VERSION,
              "/(?<n>[\\w-]++)(?:\\.git)?\", (?:from|exact): \"" + VERSION,
              "(?m)(?:^FROM|image:) +[\"']?(?<n>[\\w./-]++):" + VERSION,
              "(?m)^(?<n>[A-Za-z][\\w.-]*+)" + VERSION + "?\\r?$")
          .map(Pattern::compile)
          .toList();
  private static final Map<String, String> ALIASES =
      Map.of(
          "nodejs",
          "node",
          "postgresql",
          "postgres",
          "golang",
          "go",
          "requires-python",
          "python",
          "rust-version",
          "rust",
          "nextjs",
          "next",
          "tailwindcss",
          "tailwind",
          "mongodb",
          "mongo",
          "eclipse-temurin",
          "java",
          "channel",
          "rust");
  private static final Set<String> NOT_DEPENDENCIES =
      Set.of(
          "version",
          "edition",
          "resolver",
          "port",
          "ports",
          "end",
          "timeout",
          "line-length",
          "retries",
          "interval",
          "replicas",
          "sdk");

  private final Map<String, List<Declared>> declared = new HashMap<>();
  private final Set<String> parts = new HashSet<>();

  /** {@code version} is as it was written, with any operator; empty if none was. */
  record Declared(String name, String version, String file) {}

  void add(String file, String text) {
    Matcher pinned =
        Pattern.compile("\\.(node|python|ruby)-version|\\.nvmrc")
            .matcher(Repository.lastPart(file));
    String content =
        pinned.matches()
            ? Objects.requireNonNullElse(pinned.group(1), "node") + " " + text.strip()
            : text.replace("\"packageManager\": \"", "\n")
                .replaceAll("(?m)^(\\w+)@(?=\\d)", "$1 ")
                .replaceAll("<maven\\.compiler\\.\\w+>", "<java.version>");
    for (Pattern pattern : DECLARATIONS) {
      for (Matcher found = pattern.matcher(content); found.find(); ) {
        if (!NOT_DEPENDENCIES.contains(found.group("n"))) {
          Declared one =
              new Declared(
                  found.group("n"), Objects.requireNonNullElse(found.group("v"), "").strip(), file);
          Stream.of(
                  key(one.name),
                  key(
                      Repository.lastPart(
                          one.name.replaceFirst("^@([\\w-]+)/(?:core|client)$", "$1"))))
              .distinct()
              .filter(key -> !one.name.startsWith("@types/"))
              .forEach(key -> declared.computeIfAbsent(key, unused -> new ArrayList<>()).add(one));
        }
      }
    }
    text.replaceAll("<!--[^>]*+>", "")
        .lines()
        .filter(line -> !line.matches("\\s*(#|//).*"))
        .forEach(line -> parts.addAll(List.of(line.toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))));
  }

  static boolean isManifest(String file) {
    return MANIFEST.matcher(Repository.lastPart(file)).matches();
  }

  static boolean isLock(String file) {
    return LOCK.matcher(file).matches();
  }

  /** The form in which "Node.js", "nodejs" and "node" are one name. */
  static String key(String name) {
    String lower =
        name.toLowerCase(Locale.ROOT).replace('_', '-').replaceFirst("\\.js$|-core$", "");
    return ALIASES.getOrDefault(lower, lower);
  }

  List<Declared> of(String name) {
    // A Go module is called by its last two parts.
    return declared.getOrDefault(
        key(name),
        declared.getOrDefault(key(Repository.lastPart(name)), List.of()).stream()
            .filter(one -> one.name.endsWith("/" + name))
            .toList());
  }

  Set<String> names() {
    return declared.keySet();
  }

  /** Whether the name shows anywhere, if only as part of another's. */
  boolean mentions(String name) {
    return !of(name).isEmpty()
        || Stream.of(key(name).split("[^a-z0-9]+"))
            .filter(part -> !part.isEmpty())
            .allMatch(parts::contains);
  }
}
