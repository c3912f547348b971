package dev.jevmem.faults;

import static dev.jevmem.support.Launched.eventually;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.jevmem.base.Times;
import dev.jevmem.support.Launched;
import dev.jevmem.support.Log;
import dev.jevmem.support.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Disks that are full or read-only, and a system with no file watches left. */
class DiskTest extends FaultTest {
  private static final String MOUNT = "mount -t tmpfs -o size=8m none \"$1\"";
  private static final String FILL = "cat /dev/zero >\"$1/filler\" || true";

  /** The file of a run that had no trouble. */
  private String calmFile() throws IOException {
    Path troubled = root;
    root = Files.createTempDirectory(temp, "calm");
    taken("--alias", troubled);
    String calm = Files.readString(root.resolve("JEVMEM.md"));
    root = troubled;
    return calm;
  }

  @Test
  void aFullDiskIsNamedAndLosesNothing() throws Exception {
    Story story = new Story(SEED, root, home);
    story.addChapter();
    try (Namespace space = Namespace.open()) {
      space.sh(MOUNT, root);
      // Each time there is room for a little more, so the run fails at a later step.
      space.sh(FILL, root);
      assertRefused(run(space.enter(), "observe", "--once"), "disk");
      int steps = Integer.getInteger("jevmem.tries", 200) / 100;
      for (int step = 0; step < steps; step++) {
        space.sh("truncate -s -" + (1 + random.nextInt(700 / steps + 1)) + "K \"$1/filler\"", root);
        Run run = run(space.enter(), "observe", "--once");
        if (run.code() != 0) {
          assertRefused(run, "disk");
        }
        story.addChapter();
      }
      space.sh("rm \"$1/filler\"", root);
      String said = run(space.enter(), "observe", "--once").ok().err();
      assertFalse(said.contains("warning"), said);
      assertEquals(calmFile(), Files.readString(space.inside(file)));
    }
  }

  @Test
  void aFollowerWaitsOutAFullDisk() throws Exception {
    Story story = new Story(SEED, root, home);
    story.addChapter();
    try (Namespace space = Namespace.open()) {
      space.sh(MOUNT, root);
      try (Launched follower = start(space.enter(), "observe").untilWatching()) {
        String before = Files.readString(space.inside(file));
        space.sh(FILL, root);
        story.addChapter();
        eventually(() -> follower.err().contains("disk"));
        assertEquals(before, Files.readString(space.inside(file)));
        space.sh("rm \"$1/filler\"", root);
        String calm = calmFile();
        eventually(() -> calm.equals(Files.readString(space.inside(file))));

        // Nor does it give up when it cannot make a new state folder.
        space.sh("mv \"$1/.jevmem\" \"$1/old\"; : >\"$1/.jevmem\"", root);
        eventually(() -> follower.err().contains("needs its folder"));
        space.sh("rm \"$1/.jevmem\"", root);
        new Log(Times.now())
            .meta("b", root)
            .turn("We decided to host the shop on Hetzner.")
            .appendTo(log("b"));
        eventually(() -> follower.out().contains("Hetzner"));
      }
    }
  }

  @Test
  void aReadOnlyProjectCanBeReadAndSaysWhyNotWritten() throws Exception {
    Files.writeString(root.resolve("jevmem.config.json"), "{}");
    Log log = thread("a").turn(SQLITE);
    log.appendTo(log("a"));
    taken();
    log.turn(RULE).appendTo(log("a"));
    try (Namespace space = Namespace.open()) {
      space.sh("mount --bind \"$1\" \"$1\"; mount -o remount,bind,ro \"$1\"", root);
      assertRefused(run(space.enter(), "observe", "--once"), "ead-only");
      assertTrue(run(space.enter(), "list").ok().out().contains("SQLite"));
      assertTrue(run(space.enter(), "search", "database").ok().out().contains("SQLite"));
    }
    assertEquals(List.of(RULE), taken());
    assertLive("SQLite", "phone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"echo 0 >max_inotify_instances", "echo 1 >max_inotify_watches"})
  void turnsAreFoundWithNoWatchesLeft(String limit) throws Exception {
    try (Namespace space = Namespace.open()) {
      // Each user namespace has its own limits in this folder.
      space.sh("cd \"$1\"; " + limit, Path.of("/proc/sys/user"));
      try (Launched follower = start(space.enter(), "observe").untilWatching()) {
        Log log = thread("a").turn(SQLITE);
        log.appendTo(log("a"));
        eventually(() -> follower.out().contains("SQLite"));
        log.turn(RULE).appendTo(log("a"));
        eventually(() -> follower.out().contains("phone"));
        assertFalse(follower.err().contains("Exception"), follower.err());
      }
    }
  }
}
