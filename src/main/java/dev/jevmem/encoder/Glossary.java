package dev.jevmem.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes a tool's role after its name: "Tauri" becomes "Tauri desktop framework". The encoder is
 * too small to know which tools are rivals, and a shared role shows it.
 */
public final class Glossary {
  private static final int READ_CHARS = 600;
  private static final Pattern WORD = Pattern.compile("\\.?\\w++(?:[./-]\\w++){0,3}+[#+]{0,2}+|&");
  private static final int LONGEST_NAME = 3;
  // A name that is also an everyday word has a capital in the file, and must have it in the text.
  private static final Map<String, String> ROLES = new HashMap<>();

  static {
    for (String line : new String(ModelFiles.read("glossary.txt"), UTF_8).split("\n")) {
      String[] entry = line.strip().split(": ");
      Stream.of(entry[1].split(", ")).forEach(name -> ROLES.put(name, entry[0]));
    }
  }

  private Glossary() {}

  /** Each role is written once, and not at all if the text has it. */
  public static String annotate(String whole) {
    String text = whole.substring(0, Math.min(whole.length(), READ_CHARS));
    List<MatchResult> words = WORD.matcher(text).results().toList();
    Set<String> written = new HashSet<>();
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (int first = 0; first < words.size(); first++) {
      for (int last = Math.min(words.size(), first + LONGEST_NAME) - 1;
          last >= first && words.get(first).start() >= copied;
          last--) {
        int end = words.get(last).end();
        String role = role(text.substring(words.get(first).start(), end)).orElse(null);
        if (role != null) {
          out.append(text, copied, end)
              .append(written.add(role) && !text.contains(role) ? " " + role : "");
          copied = end;
        }
      }
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** The role of a well-known tool. */
  public static Optional<String> role(String name) {
    return Optional.ofNullable(ROLES.getOrDefault(name, ROLES.get(name.toLowerCase(Locale.ROOT))));
  }
}
