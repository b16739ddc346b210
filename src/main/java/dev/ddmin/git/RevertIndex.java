package dev.ddmin.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.oracle.workspace.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/**
 * A private repository in which git reverts commits. It has a copy of the objects that it needs,
 * and checks out only the files that a revert changes.
 */
final class RevertIndex implements AutoCloseable {
  final Git git;
  private final Path top;

  /** The others are the commits to revert, and their parents. */
  RevertIndex(ModuleCommit head, List<String> others, Path top) throws IOException {
    this.top = Files.createDirectory(top);
    git =
        new Git(
            List.of("-C", top.toString(), "--git-dir=.git", "-c", "rerere.enabled=false"),
            Map.of());
    for (Map.Entry<String, Entry> file : head.store().borrower(".git", head.commit()).entrySet()) {
      Path path = top.resolve(file.getKey());
      if (file.getValue().isDirectory()) {
        Files.createDirectory(path);
      } else {
        try (OutputStream out = Files.newOutputStream(path)) {
          file.getValue().content().writeTo(out);
        }
      }
    }
    // Nobody reads those files, and a filter might download them.
    Files.writeString(
        top.resolve(".git/info/attributes"),
        "\n* -filter\n",
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    copyObjects(head.commit(), others);
    git.text("read-tree", "HEAD");
  }

  /** When git is to write an object that it can borrow, it touches the lender's file instead. */
  private void copyObjects(String head, List<String> others) throws IOException {
    String objects =
        git.read(
            head + "\n" + String.join("\n", others) + "\n",
            out -> new String(out.readAllBytes(), UTF_8),
            "rev-list",
            "--objects",
            "--no-object-names",
            "--no-walk",
            "--missing=allow-any",
            "--stdin");
    git.read(
        objects,
        InputStream::readAllBytes,
        "pack-objects",
        "-q",
        "--window=0",
        ".git/objects/pack/pack");
    Files.delete(top.resolve(".git/objects/info/alternates"));
    Files.delete(top.resolve(".git/packed-refs"));
  }

  /** Goes back to the commit's parent with this number, from 1. It is false after a conflict. */
  boolean revert(String commit, int parent) throws IOException {
    try {
      git.text("revert", "--no-commit", "--mainline=" + parent, commit);
      return true;
    } catch (GitException e) {
      if (git.text("ls-files", "--unmerged").isEmpty()) {
        throw e;
      }
      return false;
    }
  }

  String tree() throws IOException {
    return git.text("write-tree", "--missing-ok");
  }

  @Override
  public void close() {
    Scratch.remove(top);
  }
}
