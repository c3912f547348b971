package dev.jevmem.memory;

import java.io.IOException;
import java.util.function.Consumer;

/** Where the rows are kept: in the project's file, or only in this process. */
public interface Memory {
  /** The rows as they are now. Changing the result changes nothing else. */
  Document read() throws IOException;

  /** The same, but it fails while the rows must not be changed, as during a merge. */
  Document readForChange() throws IOException;

  /** Applies a change to the current content. The change may be run more than once. */
  void update(Consumer<Document> change) throws IOException;
}
