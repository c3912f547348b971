package dev.jevmem.context;

import dev.jevmem.base.Failure;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Consumer;

/** Catches the signals that are meant for a command that we run. */
final class Signals {
  private static final List<String> NAMES = List.of("INT", "TERM", "HUP", "USR1", "ALRM");

  private Signals() {}

  /**
   * A shutdown hook is not told which signal came. {@code sun.misc.Signal} is supported for this,
   * but naming it in source draws a warning that cannot be suppressed.
   */
  static void onEach(Consumer<String> action) {
    try {
      Class<?> signal = Class.forName("sun.misc.Signal");
      Class<?> handler = Class.forName("sun.misc.SignalHandler");
      for (String name : NAMES) {
        Object proxy =
            Proxy.newProxyInstance(
                Signals.class.getClassLoader(),
                new Class<?>[] {handler},
                (self, method, arguments) -> {
                  action.accept(name);
                  return null;
                });
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
      }
    } catch (ReflectiveOperationException e) {
      throw new Failure("this Java cannot pass signals on; use a full JDK, without -Xrs", e);
    }
  }

  static void send(String name, Process process) throws IOException {
    new ProcessBuilder("/bin/sh", "-c", "kill -s " + name + " " + process.pid()).start();
  }
}
