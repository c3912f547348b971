package dev.jevmem.agent;

import dev.jevmem.base.Failure;
import dev.jevmem.capture.Result;
import dev.jevmem.observe.Progress;
import dev.jevmem.project.ErrorLog;
import dev.jevmem.project.Project;
import dev.jevmem.scrub.Scrubber;

/** For observers that nobody watches: only what went wrong is kept. */
record QuietProgress(Project project) implements Progress {
  @Override
  public void took(Result result) {}

  @Override
  public void warn(String message) {
    ErrorLog.add(project, Scrubber.scrub(message));
  }

  void failed(Throwable error) {
    warn(Failure.describe(error));
  }
}
