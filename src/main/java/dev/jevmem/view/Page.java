package dev.jevmem.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jevmem.base.Failure;
import dev.jevmem.base.Json;
import dev.jevmem.project.Project;
import dev.jevmem.project.RealPaths;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The one HTML file: a template with its style, script and data put inside it. */
public final class Page {
  // Every page of ours starts so.
  private static final Pattern OUR_HEAD =
      Pattern.compile(
          "(?s)<!doctype html>.*require-trusted-types-for.*<title>Project memory</title>");
  private static final int HEAD_BYTES = 1024;
  private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");
  private static final List<String> STYLES = List.of("theme.css", "page.css", "detail.css");
  private static final List<String> SCRIPTS =
      List.of("text.js", "memory.js", "chart.js", "commands.js", "detail.js", "list.js", "page.js");

  private Page() {}

  /** Where the page goes unless it is asked for elsewhere. */
  public static Path usualFile(Project project) {
    return project.stateFolder().resolve("view.html");
  }

  /** The file that a person means. A slip must not replace their memory, or any other work. */
  public static Path chosenFile(Path path) throws IOException {
    Path file = RealPaths.of(path);
    if (Files.exists(file) && !(Files.isRegularFile(file) && isPageOrEmpty(file))) {
      throw new Failure(
          path + " exists and is not a page that jevmem wrote; give --out a new file's name");
    }
    return file;
  }

  private static boolean isPageOrEmpty(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(HEAD_BYTES), UTF_8);
      return head.isEmpty() || OUR_HEAD.matcher(head).lookingAt();
    }
  }

  /** Replaces the file whole. A temporary file is owner-only from its first byte. */
  public static void write(Overview overview, Path file) throws IOException {
    byte[] html = html(overview).getBytes(UTF_8);
    Files.createDirectories(file.getParent());
    Path temporary = Files.createTempFile(file.getParent(), ".view", ".tmp");
    try {
      Files.write(temporary, html);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static String html(Overview overview) throws IOException {
    String style = resources(STYLES);
    String script = resources(SCRIPTS);
    Map<String, String> slots =
        Map.of(
            "style", style,
            "styleHash", hash(style),
            "script", script,
            "scriptHash", hash(script),
            // With no "<" left in it, no text can end the element or open a comment.
            "data", Json.write(overview).replace("<", "\\u003c"));
    return SLOT.matcher(resources(List.of("page.html")))
        .replaceAll(slot -> Matcher.quoteReplacement(requireNonNull(slots.get(slot.group(1)))));
  }

  private static String resources(List<String> names) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : names) {
      try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name))) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    // A browser hashes the text after it has made its line endings plain.
    return text.toString().replace("\r\n", "\n");
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
