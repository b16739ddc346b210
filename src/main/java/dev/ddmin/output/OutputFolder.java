package dev.ddmin.output;

import dev.ddmin.input.Bytes;
import dev.ddmin.output.OutputFile.Earlier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Set;

/** A directory whose files are written one by one, and which may hold the user's own too. */
public final class OutputFolder {
  private final Path path;
  private final Readers readers;
  private final Backups backups;

  OutputFolder(Path path, Readers readers, Backups backups) {
    this.path = path;
    this.readers = readers;
    this.backups = backups;
  }

  public Path path() {
    return path;
  }

  /** It throws unless {@link #moveAside} will work. */
  public void requireMovable() throws IOException {
    PathChecks.requireCreatable(path);
    PathChecks.requireRoomForBackup(path);
    PathChecks.requireMovable(path);
  }

  /** Keeps the whole directory as a numbered backup. */
  public void moveAside() throws IOException {
    backups.keepEarlier(path);
  }

  /**
   * Writes a file, and the folders that lead to it.
   *
   * @param replaces whether what is there may go, or else is backed up
   */
  public void write(String name, Bytes content, Set<PosixFilePermission> mode, boolean replaces)
      throws IOException {
    Path target = path.resolve(name);
    for (Path folder : List.of(path, target.resolveSibling(""))) {
      if (!Files.isDirectory(folder)) {
        backups.keepEarlier(folder);
        readers.admitTo(Files.createDirectory(folder));
      }
    }
    OutputFile file = OutputFile.made(target, mode, () -> readers, Earlier.BACKED_UP, backups);
    if (replaces) {
      file.skipBackup();
    }
    file.write(content);
  }

  /** Removes a file, and its folder if that leaves it empty. */
  public void remove(String name) throws IOException {
    Path file = path.resolve(name);
    Files.delete(file);
    if (Outputs.isEmpty(file.resolveSibling(""))) {
      Files.delete(file.resolveSibling(""));
    }
  }
}
