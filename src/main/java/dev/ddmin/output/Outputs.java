package dev.ddmin.output;

import static dev.ddmin.output.PathChecks.overlap;
import static dev.ddmin.output.PathChecks.real;
import static dev.ddmin.output.PathChecks.refusal;
import static dev.ddmin.output.PathChecks.requireCreatable;

import dev.ddmin.git.Repository;
import dev.ddmin.git.TrackedFiles;
import dev.ddmin.input.FileTree;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.workspace.Disk;
import dev.ddmin.oracle.workspace.TreeContents;
import dev.ddmin.output.OutputFile.Earlier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Hands out the files that a command will write, and refuses those that would do harm or fail. */
public final class Outputs implements AutoCloseable {
  private static final Set<PosixFilePermission> PLAIN =
      PosixFilePermissions.fromString("rw-rw-rw-");

  private final List<Path> inputs;
  private final List<Path> read;
  private final Consumer<String> notices;
  private final Backups backups;
  private final Reservations reservations = new Reservations();
  private final List<Sink<?>> claimed = new ArrayList<>();
  private final Map<Path, Readers> readersWithin = new HashMap<>();
  private @Nullable Repository spared;
  private boolean writesInInputs;

  /** No output is more readable than the inputs, nor overlaps them or what else is read. */
  public Outputs(List<Path> inputs, List<Path> alsoRead, Consumer<String> notices) {
    this.inputs = inputs;
    this.notices = notices;
    read = Stream.concat(inputs.stream(), alsoRead.stream()).toList();
    backups = new Backups(notices);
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

  /**
   * Lets outputs lie in input directories, for a command that picks files from those. It must then
   * pass over the {@link #paths}.
   */
  public void allowInInputDirectories() {
    writesInInputs = true;
  }

  /** Where the outputs go that have been claimed so far. */
  public List<Path> paths() {
    return claimed.stream().filter(file -> !file.isStream()).map(Sink::path).toList();
  }

  /** Whether a file is an input of the command, or lies in one. */
  public boolean isInput(Path file) throws IOException {
    for (Path input : inputs) {
      if (overlap(file, input)) {
        return true;
      }
    }
    return spared != null && spared.owns(real(file));
  }

  /** A path that the user chose for a result. A link there is followed. */
  public OutputFile chosen(String path) throws IOException {
    return chosen(path, PLAIN);
  }

  public OutputFile chosen(String path, Set<PosixFilePermission> mode) throws IOException {
    return claim(file(OutputFile.followed(Path.of(path)), mode, Earlier.REPLACED));
  }

  /** A path that the user chose for an account of the search, which supersedes the last one. */
  public OutputFile account(String path) throws IOException {
    return claim(file(OutputFile.followed(Path.of(path)), PLAIN, Earlier.SUPERSEDED));
  }

  /** A file at its usual name, or else the next free one. What is there is backed up. */
  public OutputFile byDefault(Path usual, Optional<Set<PosixFilePermission>> mode)
      throws IOException {
    Path path = freeName(usual);
    PathChecks.requireRoomForBackup(path);
    return claim(file(path, mode.orElse(PLAIN), Earlier.BACKED_UP));
  }

  /**
   * The first of {@code a.min.js}, {@code a.min.2.js} and so on that git does not track, and no
   * other search is writing.
   */
  public Path freeName(Path usual) throws IOException {
    String why = "";
    Path path = usual;
    for (int number = 2; ; number++) {
      boolean tracked = TrackedFiles.contains(path);
      if (!tracked && reserve(path)) {
        break;
      }
      if (why.isEmpty()) {
        why = tracked ? "git tracks " : "another search is writing ";
      }
      String name = usual.toFile().getName();
      int dot = name.contains(".") ? name.lastIndexOf('.') : name.length();
      path = usual.resolveSibling(name.substring(0, dot) + "." + number + name.substring(dot));
    }
    if (!why.isEmpty()) {
      notices.accept(why + usual + ", so this search takes the name " + path);
    }
    return path;
  }

  /** The input itself, which only {@code --in-place} may ask for. */
  public OutputFile inPlace(Path input) throws IOException {
    Path path = OutputFile.followed(input);
    requireCreatable(path);
    requireReserved(path);
    OutputFile file = OutputFile.like(path, Ownership.of(path), backups);
    file.skipBackup();
    claimed.add(file);
    return file;
  }

  /**
   * The input directory itself. Its entries were as in the first tree, and are as in the second.
   */
  public InPlaceTree inPlace(Path root, FileTree original, FileTree present, TreeContents contents)
      throws IOException {
    InPlaceTree tree = new InPlaceTree(root, original, present, contents, backups);
    requireCreatable(tree.draft());
    requireCreatable(tree.log());
    requireReserved(root);
    claimed.add(tree);
    return tree;
  }

  /** Where {@code --in-place} keeps the original file, with its owner, group and mode. */
  public OutputFile copyOf(Path input, Path copy) throws IOException {
    PathChecks.requireRoomForBackup(copy);
    return claim(OutputFile.like(copy, Ownership.of(input), backups));
  }

  /** Where {@code --in-place} keeps the original directory, with its owners, groups and modes. */
  public OutputDirectory copyOf(Path input, Path copy, TreeContents contents) throws IOException {
    return claim(OutputDirectory.like(copy, contents, Ownership.of(input), backups));
  }

  /** A directory that each result replaces as a whole. What is there is backed up. */
  public OutputDirectory tree(Path path, TreeContents contents, Path root) throws IOException {
    Readers readers = Readers.of(root, path);
    return claim(OutputDirectory.made(path, contents, Disk.mode(root), readers, backups));
  }

  /** Checks a directory that will be made, or is there and empty, unless it is being resumed. */
  public void directory(Path path, boolean resumed) throws IOException {
    requireApart(path);
    requireUsable(path, resumed);
  }

  private static void requireUsable(Path path, boolean resumed) throws IOException {
    if (!Files.isDirectory(path)) {
      if (Files.exists(path)) {
        throw refusal(path, "it is not a directory");
      }
      requireCreatable(path);
      return;
    }
    if (!resumed && !isEmpty(path)) {
      throw refusal(path, "it is a directory with something in it");
    }
    requireCreatable(path.resolve("file"));
  }

  /** As {@link #directory}, for one that this command alone then writes into. */
  public OutputFolder folder(Path given, boolean resumed) throws IOException {
    Path path = OutputFile.followed(given);
    requireNotRead(path);
    requireUsable(path, resumed);
    requireReserved(path);
    return new OutputFolder(path, readersOfInputs(path), backups);
  }

  /** Refuses a name that is too long for a directory, which need not be there yet. */
  public static void requireFits(Path directory, String name) throws IOException {
    PathChecks.requireShortEnough(
        Files.isDirectory(directory) ? directory.resolve(name) : directory.resolveSibling(name));
  }

  public static boolean isEmpty(Path directory) throws IOException {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.findAny().isEmpty();
    }
  }

  /** What a sudden death could leave behind. */
  public List<Path> drafts() {
    Stream<Path> drafts = claimed.stream().filter(file -> !file.isStream()).map(Sink::draft);
    return Stream.concat(drafts, reservations.files().stream().sorted()).toList();
  }

  /** Other searches may have the paths now. */
  @Override
  public void close() {
    reservations.close();
  }

  private OutputFile file(Path path, Set<PosixFilePermission> mode, Earlier usual)
      throws IOException {
    // What is there may be an input that the user named by mistake.
    Earlier earlier = writesInInputs && isInput(path) ? Earlier.BACKED_UP : usual;
    // Asked now, for a reduction in place may delete the most private file.
    Readers ofInputs = readersOfInputs(path);
    Supplier<Readers> readers =
        () -> spared == null ? ofInputs : ofInputs.and(Readers.of(spared.root(), path));
    return OutputFile.made(path, mode, readers, earlier, backups);
  }

  private Readers readersOfInputs(Path output) {
    return inputs.stream()
        .map(input -> readers(input, output))
        .reduce(Readers.EVERYBODY, Readers::and);
  }

  private Readers readers(Path input, Path output) {
    Readers outer = Readers.of(input, output);
    return Files.isDirectory(input)
        ? outer.and(readersWithin.computeIfAbsent(input, Readers::within))
        : outer;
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
      requireCreatable(path);
      requireReserved(path);
    }
    claimed.add(file);
    return file;
  }

  private OutputDirectory claim(OutputDirectory directory) throws IOException {
    Path path = directory.path();
    requireApart(path);
    requireCreatable(path);
    PathChecks.requireRoomForBackup(path);
    PathChecks.requireMovable(path);
    requireReserved(path);
    claimed.add(directory);
    return directory;
  }

  private boolean reserve(Path path) throws IOException {
    return reservations.reserve(real(path));
  }

  private void requireReserved(Path path) throws IOException {
    if (!reserve(path)) {
      throw refusal(path, "another search is writing it");
    }
  }

  // A usage error, since after any other the summary is still written, perhaps to this very path.
  private void requireNotInRepository(Path path) throws IOException {
    if (spared != null && spared.owns(real(path))) {
      throw Problem.usage(
          "cannot write " + path + ": it is part of the repository. Choose another path.");
    }
  }

  private void requireNotRead(Path path) throws IOException {
    requireNotInRepository(path);
    for (Path other : read) {
      if (overlap(path, other) && !isAllowedIn(other, path)) {
        throw refusal(path, "it overlaps " + other + ", which the input or the oracle needs");
      }
    }
  }

  private boolean isAllowedIn(Path input, Path output) throws IOException {
    return writesInInputs
        && inputs.contains(input)
        && real(output).startsWith(real(input))
        && !real(output).equals(real(input));
  }

  private void requireApart(Path path) throws IOException {
    requireNotRead(path);
    for (Sink<?> other : claimed) {
      if (!other.isStream() && overlap(path, other.path())) {
        throw refusal(path, "it overlaps another output, " + other.path());
      }
    }
  }
}
