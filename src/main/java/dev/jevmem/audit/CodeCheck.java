package dev.jevmem.audit;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for the files, symbols and constants that rows name. */
final class CodeCheck {
  private static final Pattern OWN_CLASS =
      Pattern.compile(
          "\\w+(?:Service|Controller|Manager|Handler|Repository|Client|Provider|Factory|Worker|Job|Store|Model|View|Component|Middleware|Adapter|Builder|Parser|Processor|Validator|Resolver|Helper|Config|Context|Registry|Scheduler|Cache|Router|Calculator|Engine|Gateway|Mapper|Dispatcher|Importer|Exporter|Loader|Reader|Writer|Renderer|Generator|Sender|Runner|Tracker|Screen|Page)");
  private static final Pattern STATED_VALUE =
      Pattern.compile(
          "`? ?(?:=|is(?: set to| fixed at)?|\\() ?(\\d[\\d_,.]*\\d|\\d)(?![\\w%]| ?(?:[kMG]i?B|min|sec|hour|day|ms|s\\b))");

  private final Repository repository;
  private final Map<String, List<String>> uses;
  private final boolean historyIsTelling;
  private final List<String> goneFiles;
  private final Set<String> goneSymbols;

  CodeCheck(
      Repository repository,
      History history,
      List<Mention> mentions,
      Map<String, List<String>> uses) {
    this.repository = repository;
    this.uses = uses;
    this.historyIsTelling = history.isTelling();
    this.goneFiles = history.goneFiles();
    this.goneSymbols =
        history.removedWords(
            mentions.stream()
                .flatMap(mention -> mention.symbols().stream())
                .filter(symbol -> !exists(symbol))
                .collect(Collectors.toSet()));
  }

  /** The words to look for in the code on a mention's behalf. */
  static Stream<String> words(Mention mention) {
    return Stream.concat(
        mention.symbols().stream(),
        mention.isFile() ? Stream.of(stem(mention.path())) : Stream.empty());
  }

  private static String stem(String path) {
    return Repository.lastPart(path).replaceFirst("^\\W*(\\w*).*", "$1");
  }

  private List<String> lines(String word) {
    return uses.getOrDefault(word.toLowerCase(Locale.ROOT), List.of());
  }

  private boolean exists(String symbol) {
    return !lines(symbol).isEmpty() || !repository.named(symbol).isEmpty();
  }

  /**
   * {@code proofOnly} is for rows that may well name what does not exist yet: only history can
   * convict them.
   */
  Optional<Evidence> path(Mention mention, boolean proofOnly) {
    String path = mention.path();
    if (!mention.mayBePath() || repository.isOutOfSight(path)) {
      return Optional.empty();
    } else if (repository.has(path)) {
      return Evidence.holds(path + " exists");
    }
    List<String> elsewhere = repository.named(Repository.lastPart(path));
    String moved = elsewhere.size() == 1 ? "; there is a " + elsewhere.get(0) : "";
    if (goneFiles.stream().anyMatch(gone -> ("/" + gone + "/").contains("/" + path + "/"))) {
      return Evidence.fails(path + " was deleted or moved" + moved);
    }
    // "and/or" is no path, and a file that the code names may be one that it writes.
    boolean looksOurs =
        mention.isFile() || mention.word().endsWith("/") || repository.has(path.split("/")[0]);
    boolean written = lines(stem(path)).stream().anyMatch(line -> line.contains(path));
    // Even a todo takes for granted the file that it works in.
    boolean presumed =
        !proofOnly
            || (mention.before().matches("(?i).*\\b(?:in|check|see|from) `?")
                && !mention
                    .before()
                    .matches(
                        "(?i).*\\b(?:put|create|build|write|document|keep|new|go(?:es)?)\\b.*"));
    return looksOurs && !written && presumed && !historyIsTelling
        ? Evidence.fails(path + " does not exist" + moved)
        : Optional.empty();
  }

  Optional<Evidence> symbol(Mention mention, String symbol, boolean proofOnly) {
    if (exists(symbol)) {
      return value(mention, symbol).or(() -> Evidence.holds(symbol + " is in the code"));
    } else if (goneSymbols.contains(symbol)) {
      return Evidence.fails(symbol + " was removed from the code");
    }
    // A word such as "GitHub" has the shape of a class, and a single word in backticks may be any
    // command.
    boolean looksOurs =
        symbol.matches("[A-Z][a-z]+[A-Z][a-z0-9]+")
            ? (mention.quoted() || OWN_CLASS.matcher(symbol).matches())
            : (symbol.matches(".+[A-Z_].*") || mention.after().startsWith("("));
    return looksOurs && !proofOnly && !historyIsTelling
        ? Evidence.fails(symbol + " is nowhere in the code")
        : Optional.empty();
  }

  /** A row that gives a constant's number is held to the number that the code assigns. */
  private Optional<Evidence> value(Mention mention, String symbol) {
    Matcher stated = STATED_VALUE.matcher(mention.after());
    if (!mention.word().endsWith(symbol) || !stated.lookingAt()) {
      return Optional.empty();
    }
    Pattern assignment =
        Pattern.compile(
            "\\b" + symbol + "\"?(?::? [\\w.]+)? ?(?::?=|:) ?(\\d[\\d_.]*)\\s*[;,]?\\s*(?:$|//|#)");
    List<String> values =
        lines(symbol).stream()
            .flatMap(line -> assignment.matcher(line).results())
            .map(found -> found.group(1).replace("_", "").replaceFirst("\\.0*$", ""))
            .toList();
    return values.isEmpty()
            || values.contains(stated.group(1).replaceAll("[_,]", "").replaceFirst("\\.0*$", ""))
        ? Optional.empty()
        : Evidence.fails(symbol + " is " + values.get(0) + " in the code, not " + stated.group(1));
  }
}
