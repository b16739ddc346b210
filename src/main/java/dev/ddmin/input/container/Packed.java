package dev.ddmin.input.container;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A candidate that the oracle gets as a container, and that the search knows by its contents. Two
 * are equal if their bytes are.
 */
public final class Packed implements Candidate {
  private final FileTree contents;
  private final Optional<Container> container;
  private final Optional<Bytes> given;
  private @Nullable Bytes packed;

  private Packed(FileTree contents, Optional<Container> container, Optional<Bytes> given) {
    this.contents = contents;
    this.container = container;
    this.given = given;
  }

  /** These very bytes, and what they have been opened as. */
  public static Packed verbatim(Bytes bytes, Optional<Container> opened) {
    return new Packed(
        opened.map(Container::contents).orElse(FileTree.EMPTY), opened, Optional.of(bytes));
  }

  /** The container, with what is left of its contents. */
  public static Packed of(Container container, FileTree contents) {
    return new Packed(contents, Optional.of(container), Optional.empty());
  }

  public Optional<Container> container() {
    return container;
  }

  /** What a person would read: the one file, an archive's files, or else the bytes. */
  public Candidate contents() {
    if (container.isEmpty()) {
      return bytes();
    }
    return container.get().soleFile().<Candidate>map(contents::content).orElse(contents);
  }

  public synchronized Bytes bytes() {
    if (packed == null) {
      packed = given.orElseGet(() -> container.orElseThrow().pack(contents));
    }
    return packed;
  }

  /** Given bytes count too, so that both ways of reducing them lead to smaller candidates. */
  @Override
  public Stream<Bytes> parts() {
    return Stream.concat(container.isEmpty() ? Stream.empty() : contents().parts(), given.stream());
  }

  /** That of the bytes, except that a container with nothing in it is the empty input. */
  @Override
  public long size() {
    return parts().allMatch(Bytes::isEmpty) ? 0 : bytes().size();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Packed that && bytes().equals(that.bytes());
  }

  @Override
  public int hashCode() {
    return bytes().hashCode();
  }
}
