package dev.ddmin.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.ddmin.input.FileTree;
import dev.ddmin.oracle.workspace.Scratch;
import dev.ddmin.oracle.workspace.TreeContents;
import dev.ddmin.process.Volumes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A directory that is only ever seen whole. */
public final class OutputDirectory implements Sink<FileTree> {
  private final Path path;
  private final TreeContents contents;
  private final int mode;
  private boolean ours;

  /** Whatever is at the path at the first write is kept as a numbered backup. */
  public OutputDirectory(Path path, TreeContents contents, int mode) {
    this.path = path;
    this.contents = contents;
    this.mode = mode;
  }

  @Override
  public Path path() {
    return path;
  }

  /** Declares that what is there now is not worth a backup. */
  public void skipBackup() {
    ours = true;
  }

  @Override
  public void write(FileTree tree) throws IOException {
    Path draft = draft();
    try {
      Files.setAttribute(Files.createDirectory(draft), "unix:mode", mode | 0700);
      contents.write(tree, draft, Optional.empty());
      if (!ours) {
        OutputFile.moveAside(path);
        ours = true;
      }
      if (!Files.exists(path, NOFOLLOW_LINKS)) {
        Files.move(draft, path, ATOMIC_MOVE);
      } else if (!Volumes.exchange(draft, path)) {
        Path old = Files.move(path, Path.of(draft + ".old"), ATOMIC_MOVE);
        Files.move(draft, path, ATOMIC_MOVE);
        Scratch.remove(old);
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + path, e);
    } finally {
      Scratch.remove(draft);
    }
  }
}
