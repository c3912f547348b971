package dev.jevmem.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** BERT's uncased tokenizer, with each token's place in the text. */
public final class WordPiece {
  public static final int START = 101;
  public static final int SEPARATOR = 102;
  private static final int UNKNOWN = 100;
  // The vocabulary's unused entries. Training gives them the CJK characters that it lacks.
  private static final int FIRST_SPARE = 104;
  private static final int SPARES = 887;
  private static final int LONGEST_WORD = 48;
  private static final Map<String, Integer> VOCABULARY = load();

  /** A token, and the range of the word that it is part of. */
  public record Token(int id, int start, int end) {}

  private WordPiece() {}

  private static Map<String, Integer> load() {
    Map<String, Integer> vocabulary = new HashMap<>(1 << 16);
    new String(ModelFiles.read("vocabulary.txt"), UTF_8)
        .lines()
        .forEach(piece -> vocabulary.put(piece, vocabulary.size()));
    return vocabulary;
  }

  /** The first {@code most} tokens of a text. */
  public static List<Token> tokens(String text, int most) {
    return tokens(text, 0, text.length(), most);
  }

  public static List<Token> tokens(String text, int from, int to, int most) {
    List<Token> tokens = new ArrayList<>();
    int at = from;
    while (at < to && tokens.size() < most) {
      int c = text.codePointAt(at);
      int end = at + Character.charCount(c);
      if (isWordPart(c)) {
        while (end < to && isWordPart(text.codePointAt(end))) {
          end += Character.charCount(text.codePointAt(end));
        }
      }
      // Markdown emphasis and code marks cost time and say little.
      if (!Character.isWhitespace(c) && !Character.isSpaceChar(c) && c != '*' && c != '`') {
        addWord(fold(text.substring(at, end)), at, end, tokens);
      }
      at = end;
    }
    return tokens.size() > most ? tokens.subList(0, most) : tokens;
  }

  /** Whether a model that jevmem did not train knows the token. */
  static boolean isStandard(int id) {
    return id >= FIRST_SPARE + SPARES;
  }

  private static boolean isWordPart(int c) {
    return (Character.isLetterOrDigit(c) && !isAlone(c))
        || Character.getType(c) == Character.NON_SPACING_MARK;
  }

  /** Kana and ideographs are written without spaces, so each is a word. */
  private static boolean isAlone(int c) {
    return c >= 0x3040 && (c < 0x3100 || Character.isIdeographic(c));
  }

  private static String fold(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    if (lower.chars().allMatch(c -> c < 128)) {
      return lower;
    }
    return Normalizer.normalize(lower, Normalizer.Form.NFD)
        .replace('’', '\'')
        .replaceAll("\\p{Mn}", "");
  }

  private static void addWord(String word, int start, int end, List<Token> tokens) {
    if (word.length() > LONGEST_WORD) {
      tokens.add(new Token(UNKNOWN, start, end));
      return;
    }
    int at = 0;
    while (at < word.length()) {
      int stop = word.length();
      Integer id = null;
      while (stop > at
          && (id = VOCABULARY.get((at == 0 ? "" : "##") + word.substring(at, stop))) == null) {
        stop--;
      }
      if (id == null) {
        int c = word.codePointAt(at);
        id = Character.isLetter(c) ? FIRST_SPARE + c % SPARES : UNKNOWN;
        stop = at + Character.charCount(c);
      }
      tokens.add(new Token(id, start, end));
      at = stop;
    }
  }
}
