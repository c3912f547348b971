package dev.jevmem.remote;

import dev.jevmem.base.AtomicFiles;
import dev.jevmem.base.Failure;
import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Json;
import dev.jevmem.base.UserFolders;
import dev.jevmem.project.Git;
import dev.jevmem.project.Project;
import dev.jevmem.project.RealPaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The person's consents, kept in their home folder, where no repository can put one. */
public record Consents(Project project) {

  private record Consent(String project, Purpose purpose, String url) {}

  private static Path file() {
    return UserFolders.home().resolve(".jevmem/consent.json").toAbsolutePath();
  }

  /**
   * The address that text may be sent to for a purpose. The file is read each time, so a revocation
   * counts at once.
   */
  public Optional<String> allowed(Purpose purpose) {
    return read().stream()
        .filter(consent -> matches(consent, purpose))
        .map(Consent::url)
        .filter(Objects::nonNull)
        .findFirst();
  }

  private boolean matches(@Nullable Consent consent, Purpose purpose) {
    return consent != null
        && consent.purpose == purpose
        && project.root().toString().equals(consent.project);
  }

  private List<Consent> read() {
    try {
      // The home folder can itself be a cloned repository.
      boolean committed =
          Files.exists(file())
              && RealPaths.of(file()).startsWith(project.root())
              && Git.isTracked(RealPaths.of(file()));
      Consent[] consents =
          committed || !Files.exists(file())
              ? null
              : Json.MAPPER.readValue(file().toFile(), Consent[].class);
      return consents == null ? List.of() : Arrays.asList(consents);
    } catch (IOException unreadableMeansNo) {
      return List.of();
    }
  }

  /** Allows a purpose for one address or, with none, revokes it. */
  public void set(Purpose purpose, @Nullable String url) throws IOException {
    FileMutex lock =
        FileMutex.acquire(Files.createDirectories(file().getParent()).resolve("consent.lock"));
    try (lock) {
      List<Consent> consents = new ArrayList<>(read());
      consents.removeIf(consent -> matches(consent, purpose));
      if (url != null) {
        consents.add(new Consent(project.root().toString(), purpose, url));
      }
      if (!AtomicFiles.replace(
          file(),
          AtomicFiles.readOrEmpty(file()),
          Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(consents))) {
        throw new Failure(file() + " changed while it was being written; run again");
      }
    }
  }
}
