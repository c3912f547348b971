package dev.jevmem.view;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Hands a file to the desktop's browser. */
public final class Browser {
  private static final int FAILS_WITHIN_SECONDS = 1;

  private Browser() {}

  /** False if there is no browser to be had, as over SSH. */
  public static boolean open(Path file) throws InterruptedException {
    Optional<List<String>> command = command(file.toString());
    if (command.isEmpty()) {
      return false;
    }
    try {
      Process opener =
          new ProcessBuilder(command.get())
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
      opener.getOutputStream().close();
      // An opener that has to start the browser runs for as long as that does.
      return !opener.waitFor(FAILS_WITHIN_SECONDS, TimeUnit.SECONDS) || opener.exitValue() == 0;
    } catch (IOException notInstalled) {
      return false;
    }
  }

  private static Optional<List<String>> command(String file) {
    String os = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    if (os.contains("mac")) {
      return Optional.of(List.of("open", file));
    } else if (os.contains("win")) {
      return Optional.of(List.of("rundll32", "url.dll,FileProtocolHandler", file));
    }
    // With none of these, xdg-open would start a text browser, which cannot show the page.
    return Stream.of("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
            .map(System::getenv)
            .anyMatch(value -> value != null && !value.isEmpty())
        ? Optional.of(List.of("xdg-open", file))
        : Optional.empty();
  }
}
