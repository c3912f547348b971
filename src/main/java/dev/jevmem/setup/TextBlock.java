package dev.jevmem.setup;

import dev.jevmem.base.Failure;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Our part of a text file that people own too, between two marker lines. */
record TextBlock(String start, String end) {
  static final TextBlock HASH = new TextBlock("# jevmem: begin", "# jevmem: end");
  static final TextBlock MARKDOWN = new TextBlock("<!-- jevmem: begin -->", "<!-- jevmem: end -->");

  /** Sets the block's content, or takes the block out if there is none. */
  UnaryOperator<String> set(@Nullable String content) {
    return text -> {
      String ending = text.contains("\r\n") ? "\r\n" : "\n";
      String block =
          content == null
              ? ""
              : Changes.encode(start + "\n" + content.strip() + "\n" + end + "\n")
                  .replace("\n", ending);
      int from = text.indexOf(start);
      if (from < 0) {
        // One line ending always goes between, and comes out again with the block.
        return text.isEmpty() || block.isEmpty() ? text + block : text + ending + block;
      }
      int last = text.indexOf(end, from);
      if (last < 0) {
        throw new Failure("has \"" + start + "\" with no \"" + end + "\" after it");
      }
      String head = text.substring(0, from);
      String tail = text.substring(last + end.length()).replaceFirst("^\\r?\\n", "");
      return (block.isEmpty() && (tail.isEmpty() || head.endsWith(ending + ending))
              ? head.replaceFirst("\\r?\\n\\z", "")
              : head)
          + block
          + tail;
    };
  }
}
