package dev.jevmem.agent;

import dev.jevmem.history.History;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Recall;
import dev.jevmem.state.State;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A project's row and history searches, opened when first needed and kept warm while they are
 * current.
 */
public final class Searches implements AutoCloseable {
  private final Project project;
  private String settings = "";
  private @Nullable Recall recall;
  private @Nullable History history;

  public Searches(Project project) {
    this.project = project;
  }

  public Project project() {
    return project;
  }

  public Recall rows() throws IOException {
    Config config = current();
    if (recall == null) {
      recall = new Recall(project, config);
    }
    return recall;
  }

  public History history() throws IOException {
    Config config = current();
    if (history == null) {
      history = new History(project, config);
    }
    return history;
  }

  private Config current() throws IOException {
    Config config = Config.load(project);
    String now = config.toJson() + State.identity(project);
    if (!now.equals(settings)) {
      close();
      settings = now;
    }
    return config;
  }

  @Override
  public void close() {
    if (recall != null) {
      recall.close();
    }
    if (history != null) {
      history.close();
    }
    recall = null;
    history = null;
  }
}
