package dev.ddmin.coverage;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;

/** The files under suspicion, by their real paths. Any thread may use it. */
public final class Sources {
  private static final int MOST_FILES = 500_000;
  // Other people's code is under suspicion only if it is named.
  private static final Pattern SKIPPED =
      Pattern.compile("\\..+|node_modules|(site|dist)-packages|__pycache__|ddmin-scratch-.*");

  private final List<Path> roots = new ArrayList<>();
  private final Set<Path> files = new HashSet<>();
  private final Map<String, List<Path>> byName = new HashMap<>();
  private final Set<String> extensions = new HashSet<>();
  private final Map<Path, SourceFile> read = new ConcurrentHashMap<>();

  /**
   * Lists the files.
   *
   * @param given directories, or single files
   * @param inputs what the program reads, which is no part of it even if it is code that runs
   */
  public Sources(List<Path> given, List<Path> inputs) throws IOException {
    Set<Path> excluded = new HashSet<>();
    for (Path input : inputs) {
      excluded.add(input.toRealPath());
    }
    for (Path root : given) {
      if (!Files.isReadable(root)) {
        throw new Problem(
            Problem.Reason.BAD_INPUT,
            "--source "
                + root
                + " is missing or unreadable; name the directory of the program's code");
      }
      roots.add(root.toRealPath());
      list(root.toRealPath(), excluded);
    }
  }

  List<Path> roots() {
    return roots;
  }

  /** Whether some file's name ends in one of these, after a dot. */
  boolean hasAny(Set<String> wanted) {
    return !Collections.disjoint(extensions, wanted);
  }

  Stream<Path> ending(Set<String> wanted) {
    return files.stream()
        .filter(file -> wanted.contains(FilenameUtils.getExtension(file.toFile().getName())));
  }

  boolean contains(Path real) {
    return files.contains(real);
  }

  List<Path> named(String name) {
    return byName.getOrDefault(name, List.of());
  }

  /** The one file that has most of the path's last names, for a program built somewhere else. */
  Optional<Path> likest(Path path) {
    List<Path> alike = named(path.toFile().getName());
    for (int first = path.getNameCount() - 2; first >= 0 && alike.size() > 1; first--) {
      Path end = path.subpath(first, path.getNameCount());
      alike = alike.stream().filter(file -> file.endsWith(end)).toList();
    }
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  /** A file as it was when it was first asked for. */
  public SourceFile read(Path file) {
    return read.computeIfAbsent(
        file, any -> new SourceFile(Bytes.wrap(Uncheck.apply(Files::readAllBytes, file))));
  }

  private void list(Path root, Set<Path> excluded) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes unused) {
            return !directory.equals(root)
                    && SKIPPED.matcher(directory.toFile().getName()).matches()
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && !excluded.contains(file) && files.add(file)) {
              String name = file.toFile().getName();
              byName.computeIfAbsent(name, any -> new ArrayList<>()).add(file);
              extensions.add(name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "");
            }
            if (files.size() > MOST_FILES) {
              throw new Problem(
                  Problem.Reason.BAD_INPUT,
                  root + " has over 500,000 files; name the program's own code with --source");
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
