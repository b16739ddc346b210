package dev.ddmin.output;

import dev.ddmin.git.Repository;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands out the files that a command will write, and refuses those that would do harm or fail. */
public final class Outputs {
  private final List<Path> read;
  private final List<Sink<?>> claimed = new ArrayList<>();
  private @Nullable Repository spared;

  /** No output may overlap the paths that the command reads. */
  public Outputs(List<Path> read) {
    this.read = read;
  }

  /** Refuses outputs, claimed already or later, that would replace a part of this repository. */
  public void spare(Repository repository) throws IOException {
    spared = repository;
    for (Sink<?> file : claimed) {
      if (!file.isStream()) {
        requireNotInRepository(file.path());
      }
    }
  }

  public OutputFile chosen(String path) throws IOException {
    return claim(OutputFile.chosen(Path.of(path), Optional.empty()));
  }

  public OutputFile chosen(String path, Set<PosixFilePermission> mode) throws IOException {
    return claim(OutputFile.chosen(Path.of(path), Optional.of(mode)));
  }

  public OutputFile byDefault(Path path, Optional<Set<PosixFilePermission>> mode)
      throws IOException {
    return claim(OutputFile.byDefault(path, mode));
  }

  /** The input itself, which only {@code --in-place} may ask for. */
  public OutputFile inPlace(Path input, Set<PosixFilePermission> mode) throws IOException {
    OutputFile file = OutputFile.chosen(input, Optional.of(mode));
    requireWritableParent(file.path());
    claimed.add(file);
    return file;
  }

  /** Checks a directory that will be made, or is there and empty, unless it is being resumed. */
  public void directory(Path path, boolean resumed) throws IOException {
    requireApart(path);
    if (!Files.isDirectory(path)) {
      if (Files.exists(path)) {
        throw refusal(path, "it is not a directory");
      }
      requireWritableParent(path);
      return;
    }
    if (!resumed && !isEmpty(path)) {
      throw refusal(path, "it is a directory with something in it");
    }
    requireWritableParent(path.resolve("file"));
  }

  public static boolean isEmpty(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.findAny().isEmpty();
    }
  }

  /** A directory that each result replaces as a whole. */
  public <S extends Sink<?>> S replaced(S directory) throws IOException {
    Path path = directory.path();
    requireApart(path);
    requireWritableParent(path);
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
        && (Path.of("").toRealPath().startsWith(real(path))
            || !Files.getAttribute(path, "unix:dev")
                .equals(Files.getAttribute(path.resolve(".."), "unix:dev")))) {
      throw refusal(
          path, "it is replaced as a whole, so you cannot be in it, nor can it be a mount point");
    }
    claimed.add(directory);
    return directory;
  }

  /** The input directory itself, which only {@code --in-place} may ask for. */
  public <C> Sink<C> inPlace(Sink<C> directory) {
    requireWritableParent(directory.draft());
    claimed.add(directory);
    return directory;
  }

  /** Refuses a directory in the input whose files {@code --in-place} could not replace. */
  public static void requireChangeable(Path root, Path path) throws IOException {
    if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    if (!Files.getAttribute(path, "unix:dev").equals(Files.getAttribute(root, "unix:dev"))) {
      throw refusal(path, "it is on another file system than the rest of the input");
    }
    try {
      Disk.within(path, () -> {});
    } catch (IOException e) {
      throw refusal(path, "it is neither writable nor yours");
    }
  }

  /** What a sudden death could leave behind. */
  public List<Path> drafts() {
    return claimed.stream().filter(file -> !file.isStream()).map(Sink::draft).toList();
  }

  private OutputFile claim(OutputFile file) throws IOException {
    Path path = file.path();
    if (Files.isDirectory(path)) {
      throw refusal(path, "it is a directory");
    }
    if (file.isStream()) {
      if (!Files.isWritable(path)) {
        throw refusal(path, "it is not writable");
      }
    } else {
      requireApart(path);
      requireWritableParent(path);
    }
    claimed.add(file);
    return file;
  }

  // A usage error, since after any other the summary is still written, perhaps to this very path.
  private void requireNotInRepository(Path path) throws IOException {
    if (spared != null && spared.owns(real(path))) {
      throw Problem.usage(
          "cannot write " + path + ": it is part of the repository. Choose another path.");
    }
  }

  private void requireApart(Path path) throws IOException {
    requireNotInRepository(path);
    for (Path other : read) {
      if (overlap(path, other)) {
        throw refusal(path, "it overlaps " + other + ", which the input or the oracle needs");
      }
    }
    for (Sink<?> other : claimed) {
      if (!other.isStream() && overlap(path, other.path())) {
        throw refusal(path, "it overlaps another output, " + other.path());
      }
    }
  }

  private static void requireWritableParent(Path path) {
    Path parent = path.toAbsolutePath().resolveSibling("");
    if (!Files.isDirectory(parent)) {
      throw refusal(path, "there is no directory " + parent);
    }
    if (!Files.isWritable(parent)) {
      throw refusal(path, "the directory " + parent + " is not writable");
    }
  }

  private static boolean overlap(Path a, Path b) throws IOException {
    return real(a).startsWith(real(b))
        || real(b).startsWith(real(a))
        || (Files.exists(a) && Files.exists(b) && Files.isSameFile(a, b));
  }

  /** The path without links, as far as it exists. */
  private static Path real(Path path) throws IOException {
    Path full = path.toAbsolutePath();
    Path parent = full.getParent();
    if (OutputFile.isStream(full)) {
      return full;
    }
    return parent == null || Files.exists(full)
        ? full.toRealPath()
        : real(parent).resolve(full.getFileName());
  }

  private static Problem refusal(Path path, String why) {
    return new Problem(
        Reason.BAD_OUTPUT,
        "cannot write " + path + ": " + why + ". Choose another path; -o sets the result's.");
  }
}
