package dev.jevmem.encoder;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A token sequence for the encoder. Each token's type says what text it is from, and so what is
 * asked.
 */
public record Input(long[] ids, long[] types) {
  private static final int TEXT_TOKENS = 72;
  private static final int PROMPT_TOKENS = 96;
  private static final int SOURCE_TOKENS = 220;
  // Punctuation and the commonest words have lower ids.
  private static final int FIRST_TELLING_ID = 2060;

  /** What a stretch of tokens is. The order is fixed by the trained model. */
  public enum Role {
    USER,
    PREVIOUS,
    REPLY,
    NEW_FACT,
    OLD_ROW,
    ROW_ALONE,
    PROMPT_ALONE,
    SOURCE,
    CANDIDATE;

    @SuppressWarnings("EnumOrdinal")
    int type(boolean shared) {
      return 2 * ordinal() + (shared ? 1 : 0);
    }
  }

  /** Tokens from one text. */
  public record Part(Role role, List<WordPiece.Token> tokens) {}

  /**
   * A start token, then each part and a separator. A token that another part also has is marked.
   */
  public static Input of(List<Part> parts) {
    int length = 1 + parts.stream().mapToInt(part -> part.tokens.size() + 1).sum();
    long[] ids = new long[length];
    long[] types = new long[length];
    ids[0] = WordPiece.START;
    types[0] = parts.get(0).role.type(false);
    int at = 1;
    for (Part part : parts) {
      Set<Integer> elsewhere = new HashSet<>();
      parts.stream()
          .filter(other -> other.role != part.role)
          .forEach(other -> other.tokens.forEach(token -> elsewhere.add(token.id())));
      for (WordPiece.Token token : part.tokens) {
        ids[at] = token.id();
        types[at++] = part.role.type(isTelling(token.id()) && elsewhere.contains(token.id()));
      }
      ids[at] = WordPiece.SEPARATOR;
      types[at++] = part.role.type(false);
    }
    return new Input(ids, types);
  }

  /** Ids 1014 to 1023 are the digits, and 1037 to 1062 the letters that label a menu. */
  private static boolean isTelling(int id) {
    return id >= FIRST_TELLING_ID
        || id < 999
        || (id >= 1014 && id <= 1023)
        || (id > 1037 && id <= 1062);
  }

  /** Asks how a new statement bears on an old row. */
  public static Input pair(String statement, String row) {
    return of(
        List.of(part(Role.NEW_FACT, statement, TEXT_TOKENS), part(Role.OLD_ROW, row, TEXT_TOKENS)));
  }

  /** Asks whether a line may be stored, given what it was written from. */
  public static Input admission(String source, String candidate) {
    return of(
        List.of(
            new Part(Role.SOURCE, WordPiece.tokens(source, SOURCE_TOKENS)),
            new Part(Role.CANDIDATE, WordPiece.tokens(candidate, SOURCE_TOKENS))));
  }

  /** Asks for the embedding of a row, or of a statement that may become one. */
  public static Input row(String text) {
    return of(List.of(part(Role.ROW_ALONE, text, TEXT_TOKENS)));
  }

  /** Asks for the embedding of a prompt or a search. */
  public static Input prompt(String text) {
    return of(List.of(part(Role.PROMPT_ALONE, text, PROMPT_TOKENS)));
  }

  private static Part part(Role role, String text, int most) {
    return new Part(role, WordPiece.tokens(Glossary.annotate(text), most));
  }
}
