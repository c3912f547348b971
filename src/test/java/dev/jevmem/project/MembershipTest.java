package dev.jevmem.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.jevmem.support.Log;
import dev.jevmem.support.ProjectTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class MembershipTest extends ProjectTest {

  private void sayIn(Object folder, String text, Object... more) throws IOException {
    new Log().meta(text, folder, more).turn(text).appendTo(log(text));
  }

  @Test
  void subfoldersAndLinksBelongAndSiblingsDoNot() throws IOException {
    Path link = Files.createSymbolicLink(temp.resolve("link"), root);
    Files.writeString(
        Files.createDirectory(root.resolve("own")).resolve("jevmem.config.json"), "{}");
    sayIn(link, "link");
    sayIn(root.resolve("deleted/sub"), "sub");
    sayIn(Files.createDirectory(temp.resolve("my shop-2")), "sibling");
    sayIn(root.resolve("own/src"), "nested");
    sayIn(temp, "parent");
    sayIn("bad\0path", "invalid");
    root = link;
    assertEquals(Set.of("link", "sub"), Set.copyOf(taken()));
  }

  @Test
  void worktreesBelongEvenOnceRemoved() throws Exception {
    gitInit(root);
    Path kept = temp.resolve("worktrees/1/my shop");
    Path seen = temp.resolve("worktrees/2/my shop");
    Path unseen = temp.resolve("worktrees/3/my shop");
    Path stranger = Files.createDirectories(temp.resolve("worktrees/4/my shop"));
    gitInit(stranger);
    git(root, "worktree", "add", "--detach", kept.toString());
    git(root, "worktree", "add", "--detach", seen.toString());
    taken();
    sayIn(kept.resolve("src"), "kept");
    sayIn(seen, "seen");
    sayIn(unseen, "unseen", "git", Map.of("commit_hash", git(root, "rev-parse", "HEAD")));
    sayIn(
        temp.resolve("my shop-fork"),
        "sibling",
        "git",
        Map.of("commit_hash", git(root, "rev-parse", "HEAD")));
    sayIn(stranger, "stranger", "git", Map.of("commit_hash", git(stranger, "rev-parse", "HEAD")));
    git(root, "worktree", "remove", seen.toString());
    FileUtils.deleteDirectory(stranger.toFile());
    assertEquals(Set.of("kept", "seen", "unseen"), Set.copyOf(taken()));
    assertEquals(root, Project.around(kept).root());
  }

  @Test
  void anAliasMatchesWindowsPathsInAnyCase() throws IOException {
    sayIn("c:\\Work\\shop\\src", "inside");
    sayIn("C:\\Work\\shop-admin", "sibling");
    assertEquals(List.of(), taken());
    Files.writeString(
        root.resolve("jevmem.config.json"), "{\"aliases\": [\"C:\\\\work\\\\Shop\"]}");
    assertEquals(List.of("inside"), taken());
  }

  @Test
  void aConfigCannotClaimEveryConversation() throws IOException {
    sayIn("/elsewhere", "other");
    Files.writeString(root.resolve("jevmem.config.json"), "{\"aliases\": [\"/\"]}");
    assertEquals(List.of(), taken());
  }
}
