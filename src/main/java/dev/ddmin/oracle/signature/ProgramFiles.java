package dev.ddmin.oracle.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.FilenameUtils;

/**
 * Tells the program's own files, whose lines no reduction moves, from the input and from what a run
 * makes of it. A run's directory may be gone by now, so it goes by the user's files.
 */
final class ProgramFiles {
  private static final Pattern IN_RUN = Pattern.compile("/ddmin-(?:scratch|worker)-");
  private static final Pattern TEMPORARY = Pattern.compile("(?i)(?:^|[/.])te?mp(?!l)");
  private static final long LARGEST_SOURCE = 16 << 20;

  private final Path userDirectory;
  private final String inputName;
  private final long start = System.currentTimeMillis();

  ProgramFiles(Path userDirectory, String inputName) {
    this.userDirectory = userDirectory;
    this.inputName = inputName;
  }

  boolean contain(Position position, InputNames input) {
    return !input.has(position.fileName())
        && find(position.path())
            .map(file -> file.lastModified() <= start && !input.has(text(file, position.line())))
            .orElseGet(() -> isSourceElsewhere(position));
  }

  /** The file itself, or the one of the user's that a run has a copy of. */
  private Optional<File> find(String path) {
    Stream<String> paths =
        IN_RUN.matcher(path).find()
            ? IntStream.range(0, path.length())
                .filter(at -> path.charAt(at) == '/')
                .mapToObj(at -> "." + path.substring(at))
            : Stream.of(path);
    return paths.map(name -> userDirectory.resolve(name).toFile()).filter(File::isFile).findFirst();
  }

  /** A compiled program, or one in a container, names files that are not here. */
  private boolean isSourceElsewhere(Position position) {
    String path = position.path();
    boolean likeInput =
        FilenameUtils.getBaseName(path).equals(FilenameUtils.getBaseName(inputName))
            || (!path.contains("/") && path.endsWith("." + FilenameUtils.getExtension(inputName)));
    return !likeInput
        && !IN_RUN.matcher(path).find()
        && !TEMPORARY.matcher(path).find()
        && (path.startsWith("/") || position.isInCompiledSource());
  }

  /** What a line says, or nothing. If the input has that too, the file was made from the input. */
  private static String text(File file, int line) {
    try {
      String all = file.length() > LARGEST_SOURCE ? "" : FileUtils.readFileToString(file, UTF_8);
      return all.lines().skip(line - 1L).findFirst().orElse("").strip();
    } catch (IOException unreadable) {
      return "";
    }
  }
}
