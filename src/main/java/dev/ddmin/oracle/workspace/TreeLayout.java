package dev.ddmin.oracle.workspace;

import dev.ddmin.input.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;

/** What a work tree is to hold for one version of a project. */
public record TreeLayout(FileTree files, Finisher finisher) {
  /** Works on a tree that has its files. */
  @FunctionalInterface
  public interface Finisher {
    /** Of the files, it may rewrite those that were just written. */
    void finish(Path root, Set<String> written) throws IOException;
  }

  /** Just these files. */
  public static TreeLayout of(FileTree files) {
    return new TreeLayout(files, (root, written) -> {});
  }
}
