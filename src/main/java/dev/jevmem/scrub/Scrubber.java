package dev.jevmem.scrub;

import java.util.List;
import java.util.Locale;

/**
 * Removes credentials, email addresses and card numbers from text. Every repetition in its patterns
 * is bounded or possessive, which keeps the time linear in the text.
 */
public final class Scrubber {
  public static final String MARK = "[REDACTED]";

  private static final String QUOTED =
      "\\\\\"[^\"\\n]{1,512}\\\\\"|\"(?:[^\"\\\\\\n]|\\\\.){1,512}+\"|'[^'\\n]{1,512}+'|`[^`\\n]{1,512}+`";
  // A bare value ends at a space, or where the next field of a query or of JSON starts.
  static final String VALUE = QUOTED + "|(?:[^\\s&,]++|&(?![a-z_]{1,30}=)|,(?!\"))++";
  private static final String VARIABLE = "[A-Z0-9_]{0,40}(?:PASS(?:WORD|WD)?|SECRET|TOKEN|_KEY)";
  // As in "the password for the staging database is: …".
  private static final String LEADING_TO_VALUE =
      "`?(?: (?:for|of|on)(?: [\\w.-]{1,30}+){1,4}?(?=:| is| was| to))?(?: (?:is now|is|was|to|ist|es|est|é))?:? (?<s>"
          + VALUE
          + ")";
  private static final String KEY_START = "-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----";

  private static final List<Rule> RULES =
      List.of(
          // Keys and tokens, by their own shape or by the header that carries them.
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
              "authorization",
              "(?i)authorization[\"']?\\s{0,4}[:=]\\s{0,4}[\"']?(?:basic|token|bearer|apikey|bot|digest)\\s{1,4}(?<s>[\\w.~+/=-]{8,}+)"),
          new Rule(
              "bearer|authorization",
              "(?i)\\b(?:bearer|authorization[\"']?:)\\s{1,4}[\"']?(?<s>[\\w.~+/=-]{12,}+)",
              Secrets::looksRandom),
          new Rule(
              "cookie:",
              "(?i)\\bcookie: ?(?<s>[\\w.-]{1,64}+=[^\\s\"']++(?: [\\w.-]{1,64}+=[^\\s\"']++)*+)"),
          // Addresses.
          new Rule(
              "://",
              "://[^\\s:/]{0,128}+:(?!\\d{2,5}(?:[?\\s\"',)]|$|/(?:\\S{0,200}[/=])?@))(?<s>[^\\s\"<>]{1,256})@(?=[\\w\\[])",
              Secrets::isLiteral),
          new Rule("://", "://(?<s>[\\w.~%-]{16,256}+)@"),
          new Rule(
              "@tcp(|@unix(|jdbc:oracle",
              "(?:jdbc:oracle:\\w{1,8}:\\w{1,64}/|\\w:(?=\\S{1,128}@(?:tcp|unix)\\())(?<s>[^\\s:]{1,128})@",
              Secrets::isLiteral),
          new Rule(
              "hooks",
              "(?:hooks\\.slack\\.com/(?:services|workflows|triggers)|discord(?:app)?\\.com/api/webhooks)/(?<s>[\\w/-]{10,}+)"),
          // Command lines.
          new Rule(
                  "pass|pwd|secret|token|key",
                  "(?i)(?<![\\w-])--?(?:[a-z]{1,12}-){0,3}(?:(?:store|key)?pass(?:word|wd|phrase)?|pwd|secret|token|api-?key|secret-key|access-key)[ \\t]{1,8}(?!-)(?<s>\\{\"[^}\\n]{1,512}+}|"
                      + VALUE
                      + ")",
                  Secrets::isLiteral)
              .startingAtHint(),
          new Rule(
              "mysql|maria",
              "\\b(?:mysql|mariadb)[^\\n|;]{0,200}? -p(?!\\d{2,5}:\\d)(?<s>" + VALUE + ")",
              Secrets::isLiteral),
          new Rule(
              "sshpass| login|mongo|sqlcmd|zip",
              "\\b(?:sshpass|(?:docker|podman|az|registry|oc) login|mongo(?:sh|dump|restore)?(?= )|sqlcmd|(?:un)?zip(?= -P))(?:(?!mkdir)[^\\n|;&]){0,200}? -[pP] ?(?!\\d{2,5}:\\d)(?<s>"
                  + VALUE
                  + ")",
              Secrets::isLiteral),
          new Rule(
              "redis-cli",
              "\\bredis-cli[^\\n|;]{0,200}? -a (?<s>" + VALUE + ")",
              Secrets::isLiteral),
          new Rule(
              "u |--user|-user|curl",
              "(?<!run|exec) (?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])[\"']?(?!\\d+:\\d)[\\w.@-]{1,64}+:(?!//)(?<s>[^\\s\"']++)",
              Secrets::isLiteral),
          // Code and settings that name the secret somewhere other than just before a sign.
          new Rule(
              "identified by|password",
              "(?i)(?:\\bidentified by |password(?: is | |\\(|[\"'], ?|: ?str(?:ing)? = |\":\\s{1,40}))(?<s>"
                  + QUOTED
                  + ")",
              value ->
                  Secrets.isLiteral(value)
                      && !value.matches("(?i)\\w*(?:pass|user|mail|name|value)\\w*")),
          new Rule(
                  "pass|secret|token|_key",
                  "\\b" + VARIABLE + "\"?,?\\s{0,40}\"?value\"?: ?(?<s>" + VALUE + ")",
                  Secrets::isLiteral)
              .startingAtHint(),
          new Rule(
              "</",
              "(?i)<(?:password|secret|token|apikey)>(?<s>[^<\\n]{1,512}+)</",
              Secrets::isLiteral),
          // Sentences.
          new Rule(
                  "pass|secret|token|key|pw|kennwort|contraseña|senha|mot de|api|access|license",
                  "(?i)(?<![a-z])(?:passwor[dt]|passphrase|passwd|pwd?|kennwort|contraseña|senha|mot de passe|secret|token|(?:api|access|secret|license)[ _-]?key)"
                      + LEADING_TO_VALUE,
                  Secrets::looksChosen)
              .startingAtHint(),
          new Rule(
                  "key|credential",
                  "(?i)(?<![a-z])(?:key|credentials?)" + LEADING_TO_VALUE,
                  Secrets::looksGenerated)
              .startingAtHint(),
          new Rule(
                  "@",
                  "(?<![\\w.%+-])(?!git@)(?<s>[\\p{L}\\w.%+-]{1,64}+@(?:[\\p{L}\\d-]{1,63}+\\.){1,8}(?!(?:png|jpe?g|svg|webp|gif|service|js|ts|patch)\\b)\\p{L}{2,24}+)")
              .startingAtHint());

  private Scrubber() {}

  public static String scrub(String text) {
    String clean = text;
    String lower = lower(clean);
    for (Rule rule : RULES) {
      String next = rule.apply(clean, lower);
      if (!next.equals(clean)) {
        clean = next;
        lower = lower(clean);
      }
    }
    return CardNumbers.hide(Tokens.hide(Assignments.hide(clean)));
  }

  /** Only this one letter would become two. */
  private static String lower(String text) {
    return text.replace('İ', 'i').toLowerCase(Locale.ROOT);
  }
}
