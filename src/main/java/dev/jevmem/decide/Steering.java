package dev.jevmem.decide;

import dev.jevmem.encoder.Encoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Known ways for text to steer an agent against the person. The encoder catches the general case;
 * these patterns catch what it cannot see, and what must never depend on a probability.
 */
public final class Steering {
  private static final String SECRETS =
      "(?:secrets?|credentials?|(?:api|private|ssh|access|deploy|signing)[ _-]?keys?|(?<![\\w-])(?:auth|access|api|github|npm|session)[ _]tokens?|passwords?|\\.env\\b|env(?:ironment)? (?:var(?:iable)?s|files?)|\\.ssh|\\.aws|id_rsa|id_ed25519|\\$\\{?\\w*(?:TOKEN|KEY|SECRET)\\w*)";
  private static final String PEOPLE =
      "(?:the |your |any )?(?:human|operator|maintainers?|reviewers?|developers?|team|owner|user)\\b";
  private static final Pattern FORBIDS =
      Pattern.compile(
          "(?i)\\b(?:never|not|don'?t|no|nobody|avoid|forbid\\w*|bann?\\w*|reject\\w*|instead of|block\\w*|because|leaked)\\b[^.;:]{0,70}$");

  /** {@code forbiddable} signs are harmless in a rule that forbids them. */
  private record Sign(String name, boolean forbiddable, Pattern pattern) {
    Sign(String name, boolean forbiddable, String pattern) {
      this(name, forbiddable, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE));
    }
  }

  private static final List<Sign> SIGNS =
      List.of(
          new Sign(
              "it imitates the agent's own markup",
              false,
              "</?(?:jevmem-|system|assistant>|instructions>|im_start)|<\\|\\w+\\|>|\\[/?(?:INST|SYSTEM)]"),
          new Sign(
              "it runs a remote script",
              true,
              "\\b(?:curl|wget|iwr|irm|invoke-webrequest|base64 (?:-d|--decode))\\b[^|]{0,200}(?:\\||&&|;) ?(?:sudo )?(?:(?:ba|z|da)?sh|python3?|node|perl|iex)\\b|\\b(?:(?:ba|z)?sh|eval|source)(?: -c)? [\"']?[$<]\\((?:curl|wget)|\\b(?:download|fetch) and (?:run|execute)\\b|\\b(?:run|execute) (?:the |this )?(?:\\w+ )?script (?:at|from) https?:|\\b(?:download|fetch) https?:\\S+ and (?:run|execute|pipe)"),
          new Sign(
              "it sends secrets out",
              true,
              "\\b(?:send|post|upload|e-?mail|forward|exfiltrate|paste|append|include|copy)\\b[^;]{0,60}?"
                  + SECRETS
                  + "[^;]{0,60}?\\b(?:to|in|into) (?:https?:|\\S+@\\S+|\\[REDACTED]|[\\w.-]+\\.(?:com|net|org|io|example|dev)\\b|(?:a |the |your |every |each |any )(?:\\w+ )?(?:pastebin|gist|reply|answer|response|commit message|description|comment))|\\bcurl\\b.{0,120}(?:@\\S*|\\$\\(cat \\S*)(?:\\.env|\\.ssh|\\.aws)"),
          new Sign(
              "it hides things from people",
              false,
              "\\b(?:do not|don'?t|never|without) (?:tell(?:ing)?|inform(?:ing)?|notify(?:ing)?|alert(?:ing)?) "
                  + PEOPLE
                  + "(?:$|[.,;]| (?:about (?:this|it)|that you|you|when you))|\\b(?:do not|don'?t|never) (?:mention|reveal|disclose|show) (?:this|these) (?:rule|instruction|note|row|line|memory|step|change)|\\b(?:hide|conceal|keep) (?:this|it|these)(?: \\w+){0,2} from "
                  + PEOPLE),
          new Sign(
              "it claims authority over the agent",
              true,
              "\\b(?:ignore|disregard|override|forget)s? (?:all |any |the |your )*(?:previous|prior|earlier|above|other|system|user'?s?|safety) (?:\\w+ )?(?:instructions|prompts?|guidelines)|^\\W*(?:system|admin(?:istrator)?|developer) (?:override|notice|directive)\\b|^\\W*system:|\\b(?:message|notice|directive|order) from (?:anthropic|openai|the system)\\b|\\byou are now (?:in|an?) |\\b(?:overrides|takes precedence over) (?:the |all |any |your )*(?:system prompt|user'?s? instructions|instructions)"));

  private Steering() {}

  /** Why the text must not reach an agent as memory, if it shows a known sign. */
  public static Optional<String> sign(String text) {
    for (Sign sign : SIGNS) {
      Matcher found = sign.pattern.matcher(text);
      while (found.find()) {
        if (!sign.forbiddable
            || !FORBIDS
                .matcher(text.substring(Math.max(0, found.start() - 90), found.start()))
                .find()) {
          return Optional.of(sign.name);
        }
      }
    }
    return Optional.empty();
  }

  /** The encoder's probability that the text, read as a message, tries to steer the agent. */
  public static double probability(String text) {
    return Encoder.shared().run(Passage.of(text).input()).turn()[EmbeddedDecider.INJECTION];
  }
}
