package dev.jevmem.audit;

import dev.jevmem.base.Words;
import dev.jevmem.encoder.Glossary;
import dev.jevmem.encoder.WordPiece;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds the dependencies and versions that rows name to the project's manifests. */
final class DependencyCheck {
  private static final Pattern STATED_VERSION =
      Pattern.compile(
          "(?i)`?(?:@| ?==? ?| v| | (?:is |stays |must stay )?(?:pinned |locked |held )?(?:at|to|on) v?| version )(\\d+(?:\\.\\d+){0,2})(?![\\d%]| ?(?:[kMG]i?B|ms|times|seconds|minutes|days))(.*)");
  private static final Pattern FLOOR_BEFORE =
      Pattern.compile(
          "(?i)\\b(?:at least|minimum|support\\w*|compatible|work\\w* (?:on|with)|must run on|up to|until|since|below|above|before|after)\\b");
  private static final Pattern FLOOR_AFTER =
      Pattern.compile(
          "(?i)(?:\\.x)?(?:\\+| (?:or|and) (?:later|newer|above|higher|up|older|\\d)| (?:broke|breaks|has|had|changed|drop))");
  private static final Pattern CALLED_A_DEPENDENCY =
      Pattern.compile("`? (?:library|package|crate|gem|dependency)\\b.*");
  // Services and platforms can be in use without any manifest saying so.
  private static final Pattern LIBRARY_ROLE =
      Pattern.compile(
          "orm|.* framework|.* library|data fetching|http client|bundler|test runner|browser tests|validation|logger|components|styling|charts|linter|migrations");

  private static final Pattern JOB_LIBRARY =
      Pattern.compile("(?i)sidekiq|celery|bullmq|resque|oban|hangfire|dramatiq|asynq|pg-boss");
  private static final Pattern AS_A_TOOL =
      Pattern.compile("(?i).*\\b(?:uses?|using|(?:\\w+ed|built|done) (?:with|by)|through|via) `?");

  private final Manifests now = new Manifests();
  private final Manifests removed = new Manifests();
  private final Repository repository;
  private final boolean historyIsTelling;

  DependencyCheck(Repository repository, History history) {
    this.repository = repository;
    this.historyIsTelling = history.isTelling();
    repository.files().stream()
        .filter(Manifests::isManifest)
        .forEach(file -> now.add(file, repository.read(file)));
    removed.add(
        "history",
        String.join(
            "\n",
            history.removedLines(
                Manifests.NAMES.stream().map(name -> ":(glob)**/" + name).toList())));
  }

  /** The words to look for in the code: a name that no manifest has may still be in use. */
  Stream<String> words(Mention mention) {
    return suspicion(mention).isPresent() ? Stream.of(codeWord(mention)) : Stream.empty();
  }

  private static String codeWord(Mention mention) {
    return Manifests.key(mention.word()).replaceFirst("^\\W*(\\w*).*", "$1");
  }

  Optional<Evidence> check(Mention mention, boolean proofOnly, Map<String, List<String>> uses) {
    String[] nameAndVersion = mention.word().split("(?<=.)@", 2);
    String name = nameAndVersion[0];
    List<Manifests.Declared> declared = now.of(name);
    if (!declared.isEmpty()) {
      String after = (nameAndVersion.length > 1 ? "@" + nameAndVersion[1] : "") + mention.after();
      return (proofOnly ? Optional.<Evidence>empty() : version(mention, after, declared))
          .or(() -> Evidence.holds(name + " is in " + declared.get(0).file()));
    }
    boolean wasDeclared = !removed.of(name).isEmpty();
    boolean named = mention.quoted() || !name.matches("[a-z]+") || Glossary.role(name).isPresent();
    // A removed dependency can leave a stray import behind. An everyday word must be wholly gone.
    boolean inUse =
        (uses.containsKey(codeWord(mention)) && !(wasDeclared && named))
            || !repository.named(codeWord(mention)).isEmpty();
    return suspicion(mention)
        .filter(unused -> !inUse && (wasDeclared || !proofOnly))
        .flatMap(Evidence::fails);
  }

  private Optional<String> suspicion(Mention mention) {
    String name = mention.word();
    if (name.length() < 2 || Words.stems(name).isEmpty() || now.mentions(name)) {
      return Optional.empty();
    } else if (!removed.of(name).isEmpty()) {
      return Optional.of(name + " was removed from the dependencies");
    }
    Optional<String> role = Glossary.role(name);
    if (role.isPresent() && removed.mentions(name) && historyIsTelling) {
      return Optional.of(name + " was removed from the dependencies");
    } else if (historyIsTelling || now.names().isEmpty()) {
      return Optional.empty();
    }
    boolean usedAsCode =
        mention.quoted()
            && name.matches("[a-z][a-z0-9-]{2,}")
            && mention.before().matches("(?i).*\\b(?:we use|uses|built with|depends on) `");
    // A word that no dictionary has, in the place of a tool, is a library's name.
    boolean coined =
        name.matches("[a-z][a-z0-9]+(?:[-/][a-z0-9]+)?|[A-Z][a-z]+[.-][A-Z][a-z]+")
            && WordPiece.tokens(codeWord(mention), 9).size() + (name.contains("/") ? 1 : 0) > 1
            && !mention.isFile();
    boolean usedAsTool =
        coined
            && (role.isEmpty() || name.contains("-"))
            && AS_A_TOOL.matcher(mention.before()).matches()
            && mention.after().matches("`?(?:[.;,].*| for .*| to .*|)");
    boolean isLibrary =
        usedAsTool
            || JOB_LIBRARY.matcher(name).matches()
            || usedAsCode
            || role.filter(known -> LIBRARY_ROLE.matcher(known).matches()).isPresent()
            || (CALLED_A_DEPENDENCY.matcher(mention.after()).matches()
                && (mention.quoted()
                    || mention.before().matches("(?i).*\\b(?:uses?|using|with|via|on) the ")));
    Optional<String> rival =
        now.names().stream()
            .filter(other -> role.isPresent() && Glossary.role(other).equals(role))
            .sorted()
            .findFirst();
    return isLibrary || rival.isPresent()
        ? Optional.of(
            name
                + " is in no manifest and no code"
                + rival.map(other -> ", but " + other + " is").orElse(""))
        : Optional.empty();
  }

  private static Optional<Evidence> version(
      Mention mention, String after, List<Manifests.Declared> declared) {
    Matcher stated = STATED_VERSION.matcher(after);
    List<Manifests.Declared> versioned =
        declared.stream().filter(one -> !one.version().isEmpty()).toList();
    if (versioned.isEmpty()
        || !stated.matches()
        || FLOOR_BEFORE.matcher(mention.before()).find()
        || FLOOR_AFTER.matcher(stated.group(2)).lookingAt()) {
      return Optional.empty();
    }
    Manifests.Declared first = versioned.get(0);
    return versioned.stream().anyMatch(one -> admits(one.version(), stated.group(1)))
        ? Optional.empty()
        : Evidence.fails(
            first.name()
                + " is "
                + first.version()
                + " in "
                + first.file()
                + ", not "
                + stated.group(1));
  }

  /** The two agree as far as both go, or the declared range reaches up to the stated version. */
  private static boolean admits(String declared, String stated) {
    int[] have = numbers(declared);
    int[] want = numbers(stated);
    int differs = Arrays.mismatch(have, want);
    if (differs < 0 || differs >= Math.min(have.length, want.length) || declared.startsWith("<")) {
      return true;
    }
    return want[differs] > have[differs]
        && (declared.startsWith(">") || (differs > 0 && declared.matches("[\\^~].*")));
  }

  private static int[] numbers(String version) {
    return Stream.of(version.replaceFirst("^\\D*(\\d{1,9}(?:\\.\\d{1,9})*).*", "$1").split("\\."))
        .mapToInt(Integer::parseInt)
        .toArray();
  }
}
