package dev.jevmem.scrub;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Removes credentials, email addresses and card numbers from text. Every repetition in its patterns
 * is bounded or possessive, which keeps the time linear in the text.
 */
public final class Scrubber {
  public static final String MARK = "[REDACTED]";

  static final String VALUE =
      "\\\\\"[^\"\\n]{1,512}\\\\\"|\"(?:[^\"\\\\\\n]|\\\\.){1,512}+\"|'[^'\\n]{1,512}+'|`[^`\\n]{1,512}+`|[^\\s]++";
  private static final String KEY_START = "-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";

  /** Hides the group {@code s} of each match that passes. It runs only if the text holds a hint. */
  private record Rule(List<String> hints, Pattern pattern, Predicate<String> isSecret) {
    Rule(String hints, String pattern, Predicate<String> isSecret) {
      this(List.of(hints.split("\\|")), Pattern.compile(pattern), isSecret);
    }

    Rule(String hints, String pattern) {
      this(hints, pattern, any -> true);
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule(
              "private key",
              "(?<s>" + KEY_START + "(?:[^-]++|-(?!----))*+-----END[A-Z0-9 ]{0,50}-----)"),
          new Rule(
              "private key",
              "(?<s>"
                  + KEY_START
                  + "(?:(?:\\s|\\\\[nr]){0,20}+(?:[A-Za-z0-9+/=]{16,}+|(?:Proc-Type|DEK-Info):[^\\n\\\\]*+))*+)"),
          new Rule("eyj", "(?<![\\w-])(?<s>eyJ[\\w-]{6,}+(?:\\.[\\w-]*+){2,4}+)"),
          new Rule(
              "://",
              "://[^\\s:/]{0,128}+:(?!\\d{1,5}(?:[/?\\s\"',)]|$))(?<s>[^\\s\"<>]{1,256})@(?=[\\w\\[])",
              Secrets::isLiteral),
          new Rule("://", "://(?<s>[\\w.~%-]{16,256}+)@"),
          new Rule(
              "hooks",
              "(?:hooks\\.slack\\.com/(?:services|workflows|triggers)|discord(?:app)?\\.com/api/webhooks)/(?<s>[\\w/-]{10,}+)"),
          new Rule(
              "authorization",
              "(?i)authorization[\"']?\\s{0,4}[:=]\\s{0,4}[\"']?(?:basic|token|bearer|apikey)\\s{1,4}(?<s>[\\w.~+/=-]{8,}+)"),
          new Rule("bearer", "(?i)\\bbearer\\s{1,4}(?<s>[\\w.~+/=-]{12,}+)", Secrets::looksRandom),
          new Rule(
              "cookie:",
              "(?i)\\bcookie: ?(?<s>[\\w.-]{1,64}+=[^\\s\"']++(?: [\\w.-]{1,64}+=[^\\s\"']++)*+)"),
          new Rule(
              "--",
              "(?i)(?<![\\w-])--(?:[a-z]{1,12}-){0,3}(?:password|passwd|passphrase|pass|pwd|secret|token|api-?key|secret-key|access-key)[ \\t]{1,8}(?!-|(?:flag|option|argument|is|and|or|to|in|on|for)\\b)(?<s>"
                  + VALUE
                  + ")",
              Secrets::isLiteral),
          new Rule(
              "mysql|maria",
              "\\b(?:mysql|mariadb)[^\\n|;]{0,200}? -p(?<s>" + VALUE + ")",
              Secrets::isLiteral),
          new Rule(
              "sshpass| login|mongo|sqlcmd",
              "\\b(?:sshpass|(?:docker|podman|az|registry|oc) login|mongo(?:sh|dump|restore)?(?= )|sqlcmd)[^\\n|;]{0,200}? -[pP] ?(?!\\d{2,5}:\\d)(?<s>"
                  + VALUE
                  + ")",
              Secrets::isLiteral),
          new Rule(
              "redis-cli",
              "\\bredis-cli[^\\n|;]{0,200}? -a (?<s>" + VALUE + ")",
              Secrets::isLiteral),
          new Rule(
              " -u|--user|--proxy-user",
              " (?:-u ?|--(?:proxy-)?user[ =])[\"']?(?!\\d+:\\d)[\\w.@-]{1,64}+:(?!//)(?<s>[^\\s\"']++)",
              Secrets::isLiteral),
          new Rule(
              "identified by|password '",
              "(?i)\\b(?:identified by|password) (?<s>'[^'\\n]{1,256}+')"),
          new Rule(
              "</",
              "(?i)<(?:password|secret|token|apikey)>(?<s>[^<\\n]{1,512}+)</",
              Secrets::isLiteral),
          new Rule(
              "pass|secret|token|key|pw",
              "(?i)\\b(?:password|passphrase|passwd|pw|secret|token|(?:api|access|secret|license) ?key)(?: (?:for|of|to|on)(?: [\\w.-]{1,30}+){1,3}?)?(?: is| was| to| is now)?:? (?!(?:is|was|to|for|of|on|now)\\b)(?<s>"
                  + VALUE
                  + ")",
              Secrets::looksChosen),
          new Rule(
              "@",
              "(?<![\\w.%+-])(?!git@)(?<s>[\\p{L}\\w.%+-]{1,64}+@(?:[\\p{L}\\d-]{1,63}+\\.){1,8}(?!(?:png|jpe?g|svg|webp|gif|service|js|ts|patch)\\b)\\p{L}{2,24}+)"));

  private Scrubber() {}

  public static String scrub(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    String clean = text;
    for (Rule rule : RULES) {
      if (rule.hints.stream().anyMatch(lower::contains)) {
        clean = apply(rule, clean);
      }
    }
    return CardNumbers.hide(Tokens.hide(Assignments.hide(clean)));
  }

  private static String apply(Rule rule, String text) {
    Matcher match = rule.pattern.matcher(text);
    Redaction redaction = new Redaction(text);
    while (match.find()) {
      if (rule.isSecret.test(Secrets.bare(match.group("s")))) {
        redaction.hideValue(match.start("s"), match.end("s"));
      }
    }
    return redaction.result();
  }
}
