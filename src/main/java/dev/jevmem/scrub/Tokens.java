package dev.jevmem.scrub;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Hides API tokens, known by their provider's prefix or by looking like noise. */
final class Tokens {
  private static final int SHORTEST = 14;
  private static final int SHORTEST_NOISE = 32;
  private static final Pattern PROVIDER =
      Pattern.compile(
          "(?<![A-Za-z0-9])(?:"
              + "(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt|ptt)-|xox[abeprs]-|xapp-|[srp]k_(?:live|test)_|whsec_|dop_v1_|shp(?:at|ss|ca)_|lin_api_|sntry[su]_|GOCSPX-|pypi-Ag|ya29\\.|hvs\\.|AGE-SECRET-KEY-|sb_secret_|sk-(?:ant|proj|or)-)[\\w-]{10,}+(?:\\.[\\w-]{10,}+)*+"
              + "|(?:npm|hf|gsk|r8|sbp|ntn|figd|dckr_pat)_[A-Za-z0-9]{20,}+[\\w-]*+|(?:xai|pplx|key)-[A-Za-z0-9]{28,}+"
              + "|[srp]k-(?=[\\w-]{0,40}?(?:[0-9A-Z]|[a-z]{16}))[\\w-]{16,}+"
              + "|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\\w-]{30,}+|SG\\.[\\w-]{16,}+\\.[\\w-]{16,}+|(?:SK|dapi)[0-9a-f]{32}|AA[\\w-]{33}(?<=\\d:.{35})"
              + ")");
  private static final Pattern RUN = Pattern.compile("[A-Za-z0-9+/_-]{32,}+={0,2}");

  private Tokens() {}

  static String hide(String text) {
    Redaction redaction = new Redaction(text);
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || text.charAt(at) <= ' ') {
        if (at - start >= SHORTEST && couldHoldOne(text, start, at)) {
          hideIn(text.substring(start, at), start, redaction);
        }
        start = at + 1;
      }
    }
    return redaction.result();
  }

  /** Most long words in code are short names with punctuation between them. */
  private static boolean couldHoldOne(String text, int from, int to) {
    int run = 0;
    for (int at = from; at < to && run < SHORTEST; at++) {
      char c = text.charAt(at);
      run =
          Character.isLetterOrDigit(c) || c == '_' || c == '-' || c == '.' || c == '+' || c == '/'
              ? run + 1
              : 0;
    }
    return run >= SHORTEST;
  }

  private static void hideIn(String word, int offset, Redaction redaction) {
    TreeMap<Integer, Integer> ranges = new TreeMap<>();
    PROVIDER.matcher(word).results().forEach(token -> ranges.put(token.start(), token.end()));
    if (word.length() >= SHORTEST_NOISE) {
      RUN.matcher(word)
          .results()
          .filter(run -> isNoise(run.group()))
          .forEach(run -> ranges.merge(run.start(), run.end(), Math::max));
    }
    int start = 0;
    int end = 0;
    for (Map.Entry<Integer, Integer> range : ranges.entrySet()) {
      if (range.getKey() > end) {
        redaction.hide(offset + start, offset + end);
        start = range.getKey();
      }
      end = Math.max(end, range.getValue());
    }
    redaction.hide(offset + start, offset + end);
  }

  /**
   * Random text keeps changing between capitals, small letters and digits. Paths and names do not,
   * and hashes have one case.
   */
  private static boolean isNoise(String run) {
    int changes = 0;
    int upper = 0;
    int lower = 0;
    int separators = 0;
    for (int i = 0; i < run.length(); i++) {
      char c = run.charAt(i);
      upper += Character.isUpperCase(c) ? 1 : 0;
      lower += Character.isLowerCase(c) ? 1 : 0;
      separators += Character.isLetterOrDigit(c) ? 0 : 1;
      changes += i > 0 && Character.getType(c) != Character.getType(run.charAt(i - 1)) ? 1 : 0;
    }
    int length = run.length();
    return upper * 4 >= length
        && lower * 6 >= length
        && separators * 8 <= length
        && changes * 5 >= length * 2;
  }
}
