package dev.jevmem.tail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jevmem.base.Encodings;
import io.airlift.compress.zstd.ZstdInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A log on disk, plain or compressed, as it was when it was listed.
 *
 * @param name the log's identity, which survives archiving and compression
 */
public record LogFile(Path path, String name, long size, long modified, String inode) {
  private static final String COMPRESSED = ".zst";

  public static LogFile of(Path path, BasicFileAttributes attributes) {
    String name = String.valueOf(path.getFileName());
    return new LogFile(
        path,
        name.endsWith(COMPRESSED) ? name.substring(0, name.length() - COMPRESSED.length()) : name,
        attributes.size(),
        attributes.lastModifiedTime().toMillis(),
        String.valueOf(attributes.fileKey()));
  }

  /** Empty if there is no such file, as when it has just been moved. */
  public static Optional<LogFile> at(Path path) {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.isRegularFile() ? Optional.of(of(path, attributes)) : Optional.empty();
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** The logs below some folders, one for each name. A plain file wins over a compressed one. */
  public static Collection<LogFile> list(List<Path> folders, Predicate<Path> isLog)
      throws IOException {
    Map<String, LogFile> logs = new HashMap<>();
    SimpleFileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && isLog.test(path)) {
              LogFile log = of(path, attributes);
              logs.merge(
                  log.name(),
                  log,
                  (a, b) -> b.isCompressed() || (!a.isCompressed() && a.size >= b.size) ? a : b);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
            if (e instanceof AccessDeniedException && folders.contains(path)) {
              throw e;
            }
            return FileVisitResult.CONTINUE;
          }
        };
    for (Path folder : folders) {
      Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), 6, visitor);
    }
    return logs.values();
  }

  public boolean isCompressed() {
    return path.toString().endsWith(COMPRESSED);
  }

  /** Differs whenever the content may have. Windows can append without touching the time. */
  public String stamp() {
    return size + " " + modified + " " + inode;
  }

  /** The content, uncompressed and in UTF-8, from {@code offset} on. */
  InputStream open(long offset) throws IOException {
    FileChannel channel = FileChannel.open(path);
    InputStream in = Channels.newInputStream(channel);
    Charset charset = Encodings.of(in.readNBytes(2));
    channel.position(0);
    if (isCompressed()) {
      in = new ZstdInputStream(in);
    } else if (!charset.equals(UTF_8)) {
      in =
          ReaderInputStream.builder()
              .setReader(new InputStreamReader(in, charset))
              .setCharset(UTF_8)
              .get();
    } else {
      channel.position(offset);
      return in;
    }
    IOUtils.skip(in, offset);
    return in;
  }
}
