package dev.jevmem.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.FileMutex;
import dev.jevmem.base.Json;
import dev.jevmem.base.Times;
import dev.jevmem.observe.Observer;
import dev.jevmem.observe.Scope;
import dev.jevmem.observe.TurnEnd;
import dev.jevmem.project.Config;
import dev.jevmem.project.Project;
import dev.jevmem.recall.Conversation;
import dev.jevmem.remote.Consents;
import dev.jevmem.remote.Purpose;
import dev.jevmem.tail.LogFile;
import dev.jevmem.transcript.Formats;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A project's warm process: it runs the observer and answers hooks, until it is idle or out of
 * date.
 */
public final class Daemon {
  private static final Duration PATIENCE = Duration.ofMillis(25);
  private static final long STOP_WAIT_MILLIS = 1200;
  private static final long CHECK_MILLIS = 1000;

  private final Project project;
  private final Config config;
  private final QuietProgress log;
  private final Observer observer;
  private final CommandClient.Commands commands;
  // Not the hooks' own, so that no prompt waits for a slow search.
  private final Searches searches;
  private final CountDownLatch quit = new CountDownLatch(1);
  private final AtomicLong served = new AtomicLong();
  private final Instant started = Times.now();
  private volatile long lastRequest = System.nanoTime();

  public Daemon(Project project, CommandClient.Commands commands) throws IOException {
    this.commands = commands;
    this.searches = new Searches(project);
    this.project = project;
    this.config = Config.load(project);
    this.log = new QuietProgress(project);
    this.observer = new Observer(project, Scope.following(Formats.standard()), false, log);
  }

  /** Runs until it should not, or returns at once if the project has a daemon already. */
  public void run() throws IOException, InterruptedException {
    FileMutex lock = DaemonControl.claim(project).orElse(null);
    if (lock == null) {
      return;
    }
    String setting = setting();
    try (lock;
        Hooks hooks = new Hooks(project, config, PATIENCE, this::take)) {
      // Hooks answer for themselves until the socket is there, which is faster than waiting for
      // this.
      hooks.warmUp();
      Thread observing = background(this::observe);
      try (ServerSocketChannel server = DaemonSocket.listen(project)) {
        background(() -> accept(server, hooks, setting));
        Conversation.dropOld(project);
        long idleNanos = (long) (config.number("/daemon/idleMinutes") * 60e9);
        while (!quit.await(CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
          if ((System.nanoTime() - lastRequest > idleNanos && !observer.isIndexing())
              || !setting.equals(setting())) {
            stop();
          }
        }
        // If the state folder was made anew, the socket in it is another daemon's.
        if (setting.startsWith(lockIdentity())) {
          Files.deleteIfExists(DaemonSocket.path(project));
        }
      }
      observer.stop();
      observing.join(5000);
    } catch (IOException | RuntimeException e) {
      log.failed(e);
      throw e;
    }
  }

  public void stop() {
    quit.countDown();
  }

  /** What the daemon was started from. When any of it changes or goes, a new one is due. */
  private String setting() {
    return lockIdentity()
        + Stream.of(DaemonControl.jar(), project.configFile())
            .map(path -> LogFile.at(path).map(LogFile::stamp))
            .toList();
  }

  private String lockIdentity() {
    return LogFile.at(DaemonControl.lockFile(project)).map(LogFile::inode).toString();
  }

  private void observe() {
    try {
      observer.follow();
    } catch (IOException | InterruptedException | RuntimeException e) {
      if (Files.isDirectory(project.root())) {
        log.failed(e);
      }
    } finally {
      stop();
    }
  }

  /** Waits a little, so that the row is there for the very next prompt. */
  private void take(TurnEnd end) {
    observer.submit(end).completeOnTimeout(true, STOP_WAIT_MILLIS, TimeUnit.MILLISECONDS).join();
  }

  private void accept(ServerSocketChannel server, Hooks hooks, String setting) {
    try {
      while (server.isOpen()) {
        SocketChannel client = server.accept();
        background(() -> serve(client, hooks, setting));
      }
    } catch (IOException e) {
      if (!(e instanceof ClosedChannelException)) {
        log.failed(e);
      }
      stop();
    }
  }

  private void serve(SocketChannel client, Hooks hooks, String setting) {
    try (client) {
      InputStream in = Channels.newInputStream(client);
      byte request = (byte) in.read();
      byte[] payload = in.readNBytes(HookClient.MAX_INPUT);
      if (!setting.equals(setting())) {
        // With no answer, the hook does the work itself, by the new settings.
        stop();
        return;
      }
      // A search that Jev reranks needs the key in the caller's own environment.
      if (request == DaemonSocket.COMMAND
          && new String(payload, UTF_8).startsWith("history")
          && new Consents(project).allowed(Purpose.HISTORY).isPresent()) {
        return;
      }
      String answer =
          switch (request) {
            case DaemonSocket.HOOK -> hook(hooks, payload);
            case DaemonSocket.COMMAND -> command(payload);
            default -> status();
          };
      DaemonSocket.send(client, request, answer.getBytes(UTF_8));
      if (request == DaemonSocket.QUIT) {
        stop();
      }
    } catch (IOException hookGaveUp) {
      // It has logged that itself.
    }
  }

  private String hook(Hooks hooks, byte[] payload) {
    lastRequest = System.nanoTime();
    served.incrementAndGet();
    try {
      return hooks.answer(payload);
    } catch (IOException | RuntimeException e) {
      log.failed(e);
      return "";
    }
  }

  private synchronized String command(byte[] payload) {
    lastRequest = System.nanoTime();
    return CommandClient.answer(commands, searches, payload);
  }

  private String status() {
    return Json.write(
        Json.object()
            .put("running", true)
            .put("pid", ProcessHandle.current().pid())
            .put("since", Times.format(started))
            .put("served", served.get()));
  }

  private static Thread background(Runnable work) {
    Thread thread = new Thread(work);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
