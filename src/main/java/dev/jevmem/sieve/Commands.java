package dev.jevmem.sieve;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the command lines that only test, build, lint, install or show a service's log. */
final class Commands {
  private static final int LONGEST = 4_000;

  /** Quoted text, an escaped character, a redirection, an operator (group 1), or other text. */
  private static final Pattern PIECE =
      Pattern.compile(
          "'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|\\\\.|\\$\\([^()]*+\\)|\\d?>&[\\d-]|&>|(&&|\\|[|&]?|[;&\\n()])|.",
          Pattern.DOTALL);

  private static final String OPTIONS = "(?: [-+]\\S*+(?: (?!-)\\S++)??){0,8}";
  private static final Pattern WRAPPER =
      Pattern.compile(
          "(?:\\w++=\\S*+|(?:env|time|sudo|nice|stdbuf|command|exec|xvfb-run|npx|bunx|uvx)(?: -n \\d++| -\\S++)*+"
              + "|timeout(?: -[sk] \\S++| -\\S++)*+ \\S++"
              + "|(?:uv|poetry|pipenv|pdm|hatch) run(?: --(?:with|extra|group|python|project|package) \\S++| -\\S++)*+"
              + "|(?:bundle|pnpm|npm|yarn) (?:exec|dlx)(?: --)?|coverage run -m"
              + "|(?:python[\\d.]*+|py)(?: -[WX] \\S++| -[a-ln-zA-Z]\\S*+)*+ -m|uv(?= pip)) ");
  private static final String GOAL =
      "(?:test|build|lint|check|type-?check|compile|verify|e2e|coverage|ci|install)(?:s|[:_-]\\S*+)?";
  private static final Pattern SUITED =
      Pattern.compile(
          "(?:pytest|py\\.test|unittest|tox|nox|jest|vitest|mocha|ava|tap|bats|prove|tsc|vue-tsc|eslint"
              + "|mypy|pyright|pylint|flake8|ctest|rustc|journalctl"
              + "|(?:g?cc|[gc]\\+\\+|clang(?:\\+\\+)?)(?:-\\d++)?(?!.* -(?:E|M|MM|S)\\b)"
              + "|(?:g?make|ninja)(?!.* (?:-[npt]|--dry-run|--just-print|help|run|show\\S*+|print\\S*+)(?: |$))"
              + "|cmake(?! -E)|configure|meson (?:setup|compile|test)"
              + "|mvn[wd]?(?!.* (?:help:|exec:|dependency:(?:tree|list)))"
              + "|gradlew?(?!.* \\S*(?:dependencies|tasks|properties|\\brun)(?: |$))"
              + "|cargo"
              + OPTIONS
              + " (?:test|t|build|b|check|c|clippy|nextest|doc|install|fetch)"
              + "|go"
              + OPTIONS
              + " (?:test|build|vet|install|get|mod (?:download|tidy))|gotestsum|golangci-lint run"
              + "|(?:npm|pnpm|yarn|bun|turbo)"
              + OPTIONS
              + "(?: workspace \\S++)?(?: run(?:-script)?)? (?:"
              + GOAL
              + "|t|i|add|jest|vitest|mocha|tsc|eslint)"
              + "|(?:node|tsx)(?: \\S++)* --test|(?:playwright|deno|react-scripts) test|(?:vite|next) build|ruff check"
              + "|(?:python[\\d.]*+ )?(?:\\S*/)?manage\\.py test|python[\\d.]*+ (?:\\S*/)?test_\\w++\\.py"
              + "|(?:(?:ba|z)?sh (?:\\S*/)?)?(?:run[_-]?)?(?:test|build|lint|check|ci)s?(?:[_-][\\w-]++)?\\.sh"
              + "|pip[\\d.]*+ install|uv sync|poetry install|apt(?:-get)?"
              + OPTIONS
              + " (?:install|update|upgrade)"
              + "|(?:docker|podman|docker[ -]compose|kubectl)"
              + OPTIONS
              + " logs"
              + ")(?: .*+)?");

  /** Listing tests is a search, however it is spelt. */
  private static final Pattern QUESTION =
      Pattern.compile(
          " (?:--(?:help|version|collect-only|co|list|listTests|listFilesOnly|showConfig|grep=\\S*+)|-list)(?: |$)|^journalctl.* (?:-g|--grep)");

  /** Commands that print next to nothing. */
  private static final Pattern QUIET =
      Pattern.compile(
          "(?:cd|pushd|popd|export|unset|set|source|\\.|mkdir|rm|touch|sleep|true|exit|echo(?!.*(?:\\$\\(|`))|(?:cargo|go) clean)(?: .*+)?|\\w++=\\S*+|");

  private static final Pattern SHELL = Pattern.compile("(?:ba|z)?sh -[elux]*+c");

  private Commands() {}

  static boolean suits(String command) {
    if (command.length() > LONGEST || command.contains("<<")) {
      return false;
    }
    boolean suited = false;
    for (String part : parts(command)) {
      if (part.startsWith("|")) {
        if (!part.matches("\\|&? ?tee(?: .*+)?")) {
          return false;
        }
        continue;
      }
      String bare = unwrapped(part);
      if (SUITED.matcher(bare).matches() && !QUESTION.matcher(bare).find()) {
        suited = true;
      } else if (!QUIET.matcher(bare).matches()) {
        return false;
      }
    }
    return suited;
  }

  /** The simple commands, with single spaces. One that is piped into starts with the pipe. */
  private static List<String> parts(String command) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    Matcher pieces = PIECE.matcher(command.replace("\\\n", " ") + "\n");
    while (pieces.find()) {
      String operator = pieces.group(1);
      String piece = pieces.group();
      if (piece.length() > 1
          && "'\"".indexOf(piece.charAt(0)) >= 0
          && SHELL.matcher(unwrapped(part.toString().strip())).matches()) {
        // The shell's own line is judged in its place.
        parts.addAll(parts(piece.substring(1, piece.length() - 1)));
        part = new StringBuilder("true ");
      } else if (operator == null) {
        // A quoted argument stays one word.
        part.append(piece.length() > 1 ? piece.replaceAll("\\s", "_") : piece);
      } else {
        parts.add(part.toString().strip().replaceAll("\\s++", " "));
        part = new StringBuilder(operator.equals("|") || operator.equals("|&") ? operator : "");
      }
    }
    return parts;
  }

  private static String unwrapped(String command) {
    String rest = command;
    while (true) {
      rest = rest.replaceFirst("^[^\\s=]*/", "");
      Matcher wrapper = WRAPPER.matcher(rest);
      if (!wrapper.lookingAt()) {
        return rest;
      }
      rest = rest.substring(wrapper.end());
    }
  }
}
