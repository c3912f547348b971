package dev.jevmem.setup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Edits to files, gathered first and written together, so that one unreadable file stops them all.
 */
public final class Changes {
  private final Project project;
  private final Map<Path, byte[]> before = new HashMap<>();
  private final Map<Path, String> after = new LinkedHashMap<>();

  /** What happened to a file: created, updated, removed or kept. */
  public record Change(String action, String file) {}

  Changes(Project project) {
    this.project = project;
  }

  /** Edits a file of the project. A missing file is empty text, and one left blank is deleted. */
  void edit(String name, UnaryOperator<String> edit) throws IOException {
    edit(project.inside(name), edit);
  }

  /** The text is the file's bytes as Latin-1, so that what is not edited stays exactly as it is. */
  void edit(Path file, UnaryOperator<String> edit) throws IOException {
    if (!before.containsKey(file)) {
      before.put(file, AtomicFiles.readOrEmpty(file));
    }
    String text = after.getOrDefault(file, new String(before.get(file), ISO_8859_1));
    try {
      if (text.indexOf('\0') >= 0) {
        throw new Failure("is not UTF-8 text");
      }
      after.put(file, edit.apply(text));
    } catch (Failure e) {
      throw new Failure(
          name(file) + " " + e.getMessage() + "; nothing was changed, so fix it and run again", e);
    }
  }

  static String encode(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  List<Change> write() throws IOException {
    List<Change> changes = new ArrayList<>();
    for (Map.Entry<Path, String> entry : after.entrySet()) {
      Path file = entry.getKey();
      byte[] old = requireNonNull(before.get(file));
      byte[] bytes = entry.getValue().getBytes(ISO_8859_1);
      if (Arrays.equals(old, bytes)) {
        if (old.length > 0) {
          changes.add(new Change("kept", name(file)));
        }
      } else if (entry.getValue().isBlank()) {
        delete(file);
        changes.add(new Change("removed", name(file)));
      } else if (AtomicFiles.replace(file, old, bytes)) {
        changes.add(new Change(old.length == 0 ? "created" : "updated", name(file)));
      } else {
        throw new Failure(name(file) + " changed while it was being edited; run again");
      }
    }
    return changes;
  }

  private void delete(Path file) throws IOException {
    Files.delete(file);
    Path folder = file.getParent();
    // File.delete leaves a folder that is not empty.
    while (folder != null
        && folder.startsWith(project.root())
        && !folder.equals(project.root())
        && folder.toFile().delete()) {
      folder = folder.getParent();
    }
  }

  private String name(Path file) {
    return file.startsWith(project.root())
        ? project.root().relativize(file).toString()
        : file.toString();
  }
}
