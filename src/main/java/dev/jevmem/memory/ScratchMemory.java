package dev.jevmem.memory;

import java.util.function.Consumer;

/** Rows that live only in this process, for dry runs and evaluation. */
public final class ScratchMemory implements Memory {
  private Document document;

  public ScratchMemory(Document document) {
    this.document = document;
  }

  public void replace(Document document) {
    this.document = document;
  }

  @Override
  public Document read() {
    return new Document(document.bytes());
  }

  @Override
  public Document readForChange() {
    return read();
  }

  @Override
  public void update(Consumer<Document> change) {
    change.accept(document);
  }
}
