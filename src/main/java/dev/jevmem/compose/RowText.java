package dev.jevmem.compose;

import dev.jevmem.decide.Exchange;
import dev.jevmem.decide.Fact;
import dev.jevmem.memory.Row;
import dev.jevmem.memory.RowFormat;
import java.util.regex.Pattern;

/** Makes a row's text from a fact's words: no markup, no filler, at most 200 characters. */
public final class RowText {
  private static final Pattern LIST_MARK =
      Pattern.compile(
          "(?m)^[ \\t]*+(?:(?:#{1,6}|[-*+•>|]|\\(?(?:\\d{1,2}|[A-Fa-f])[.)])[ \\t]++){1,3}");
  private static final Pattern LINK = Pattern.compile("\\[([^\\]\\n]{1,120})]\\([^)\\s]{1,400}\\)");
  private static final Pattern EMPHASIS =
      Pattern.compile("(?<![\\w/*`])\\*\\*(?=[^\\s/*.])|(?<=[^\\s/*])\\*\\*(?![\\w/*])");
  private static final Pattern FILLER =
      Pattern.compile(
          "(?i)^(?:(?:actually|so|ok(?:ay)?|well|yes|yeah|yep|no|nah|hmm+|right|anyway|alright|oh|also|btw|fyi|by the way|thanks|great)[,.!:] *+"
              + "|(?:oh and|and also|also|and|but|so|btw|fyi|oh|ok|actually|remember that|note that|keep in mind that|by the way) ++"
              + "|(?:decision|decided|update|note|reminder|remember|context|change of plans?|constraint|preference|bug|architecture|todo(?: for later)?|dead[ -]end|(?:the )?root cause|found it|(?:one )?(?:hard |new )?rule|heads up|for the record|option [a-f1-6]|my recommendation|recommendation)(?: ?:| [—–-]) ++){1,6}");
  private static final Pattern OFFER =
      Pattern.compile(
          "(?i)^(?:(?:do you )?want me to|would you like me to|shall (?:i|we)|should (?:i|we)|how about we|i (?:can|could)|we could|i(?:'d| would)? (?:suggest|recommend|propose)(?: that)?(?: we)?|i'd) ++");

  private RowText() {}

  public static String of(Fact fact) {
    String text = LIST_MARK.matcher(EMPHASIS.matcher(fact.words()).replaceAll("")).replaceAll("");
    text =
        RowFormat.oneLine(
            LINK.matcher(text)
                .replaceAll("$1")
                .replaceAll("(?<=[^\\s.,;:!?])[ \\t\\r]*+\\n\\s*+(?=\\p{Lu})", "; "));
    text = FILLER.matcher(text).replaceFirst("");
    if (fact.source() == Exchange.Source.PREVIOUS) {
      // An offer that was accepted is no longer a question.
      text = OFFER.matcher(text).replaceFirst("").replaceFirst("\\?$", "");
    }
    return limit(capitalised(text.replaceFirst("(?<!\\.\\.)[ .,;:|—–，。；-]{1,8}$", "")));
  }

  /** Names such as {@code npm_config} and {@code iOS} keep their spelling. */
  private static String capitalised(String text) {
    return text.matches("(?s)\\p{Ll}[\\p{Ll}']*+[ ,].*")
        ? Character.toUpperCase(text.charAt(0)) + text.substring(1)
        : text;
  }

  /** Makes any text safe for a row and cuts it to length, between words where it has them. */
  public static String limit(String words) {
    String text = RowFormat.defuse(words);
    if (text.length() <= Row.MAX_TEXT) {
      return text;
    }
    int end = text.lastIndexOf(' ', Row.MAX_TEXT - 1);
    if (end < Row.MAX_TEXT / 2) {
      end =
          Character.isLowSurrogate(text.charAt(Row.MAX_TEXT - 1))
              ? Row.MAX_TEXT - 2
              : Row.MAX_TEXT - 1;
    }
    return text.substring(0, end).replaceFirst("[ ,;:]{1,4}$", "") + "…";
  }
}
