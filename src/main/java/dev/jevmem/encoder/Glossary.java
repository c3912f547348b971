package dev.jevmem.encoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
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

  /** A well-known tool, as it stands in a text. */
  public record Tool(String name, String role, int start) {}

  /** Each role is written once, and not at all if the text has it. */
  public static String annotate(String whole) {
    String text = whole.substring(0, Math.min(whole.length(), READ_CHARS));
    Set<String> written = new HashSet<>();
    StringBuilder out = new StringBuilder();
    int copied = 0;
    for (Tool tool : tools(text)) {
      int end = tool.start + tool.name.length();
      out.append(text, copied, end)
          .append(written.add(tool.role) && !text.contains(tool.role) ? " " + tool.role : "");
      copied = end;
    }
    return out.append(text, copied, text.length()).toString();
  }

  /** The tools in a text, in order. The longest name wins. */
  public static List<Tool> tools(String text) {
    List<MatchResult> words = WORD.matcher(text).results().toList();
    List<Tool> tools = new ArrayList<>();
    int taken = 0;
    for (int first = 0; first < words.size(); first++) {
      int start = words.get(first).start();
      for (int last = Math.min(words.size(), first + LONGEST_NAME) - 1;
          last >= first && start >= taken;
          last--) {
        String name = text.substring(start, words.get(last).end());
        Optional<String> role = role(name);
        if (role.isPresent()) {
          tools.add(new Tool(name, role.get(), start));
          taken = start + name.length();
        }
      }
    }
    return tools;
  }

  /** The role of a well-known tool. */
  public static Optional<String> role(String name) {
    return Optional.ofNullable(ROLES.getOrDefault(name, ROLES.get(name.toLowerCase(Locale.ROOT))));
  }
}
