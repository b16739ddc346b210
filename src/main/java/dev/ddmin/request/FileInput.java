package dev.ddmin.request;

import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.oracle.workspace.Contents;
import dev.ddmin.output.OutputFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/**
 * An input, read once.
 *
 * @param path absent for standard input and pipes
 * @param name the file name that the oracle sees
 */
public record FileInput(
    Optional<Path> path, String name, Bytes bytes, Set<PosixFilePermission> mode) implements Input {
  private static final int LIMIT = 512 << 20;
  private static final int PIECE = 1 << 16;
  private static final Set<PosixFilePermission> PLAIN =
      PosixFilePermissions.fromString("rw-r--r--");

  /** Reads a file, which is not standard input. */
  public static FileInput read(String path) {
    return read(path, Optional.empty(), InputStream.nullInputStream());
  }

  /** Reads a file, or for {@code -} the given stream. */
  public static FileInput read(String argument, Optional<String> name, InputStream standardInput) {
    try {
      if (argument.equals("-")) {
        return stream(standardInput, name);
      }
      Path path = Path.of(argument);
      if (Files.isDirectory(path)) {
        throw new Problem(Reason.BAD_INPUT, argument + " is a directory; give one file in it");
      }
      try (InputStream in = Files.newInputStream(path)) {
        if (OutputFile.isStream(path)) {
          return stream(in, name);
        }
        byte[] content = new byte[withinLimit(Files.size(path))];
        int length = 0;
        // In pieces, or the JDK makes a native buffer as large as the file.
        for (int n = 1; n > 0; length += n) {
          n = IOUtils.read(in, content, length, Math.min(PIECE, content.length - length));
        }
        return new FileInput(
            Optional.of(path),
            name.orElse(path.toFile().getName()),
            Bytes.wrap(length == content.length ? content : Arrays.copyOf(content, length)),
            Files.getPosixFilePermissions(path));
      }
    } catch (IOException e) {
      throw Problem.unreadable(e);
    }
  }

  public Contents<Bytes> contents() throws IOException {
    return Contents.file(name, mode, directory());
  }

  /** The way from where the user stands to its directory, without links. */
  public Path directory() throws IOException {
    Path here = Path.of("").toRealPath();
    return here.relativize(
        path.isEmpty() ? here : here.resolve(path.get()).resolveSibling("").toRealPath());
  }

  public FileInput with(Bytes other) {
    return new FileInput(path, name, other, mode);
  }

  @Override
  public boolean isNamedBy(String word) {
    try {
      return word.equals("./" + name)
          || (path.isPresent()
              && new File(word).isFile()
              && Files.isSameFile(Path.of(word), path.get()))
          || (word.equals(name) && (name.contains(".") || path.isPresent()));
    } catch (IOException e) {
      return false;
    }
  }

  /** The path beside this one with a tag before its extension, as in {@code bug.min.c}. */
  public Optional<Path> tagged(String tag) {
    return path.map(p -> p.resolveSibling(stem(p) + "." + tag + extension(p)));
  }

  /** The path beside this one with another extension. */
  public Optional<Path> withExtension(String extension) {
    return path.map(p -> p.resolveSibling(stem(p) + "." + extension));
  }

  /** The name with a tag before its extension. */
  public String taggedName(String tag) {
    return stem(Path.of(name)) + "." + tag + extension(Path.of(name));
  }

  private static String extension(Path file) {
    return file.toFile().getName().substring(stem(file).length());
  }

  private static String stem(Path file) {
    return file.toFile().getName().replaceFirst("(?s)(?<=.)\\.[^.]+$", "");
  }

  private static FileInput stream(InputStream in, Optional<String> name) throws IOException {
    // It is measured before it is joined, which takes as much memory again.
    List<byte[]> pieces = new ArrayList<>();
    int length = 0;
    for (byte[] piece = in.readNBytes(PIECE); piece.length > 0; piece = in.readNBytes(PIECE)) {
      length = withinLimit((long) length + piece.length);
      pieces.add(piece);
      if (piece.length < PIECE) {
        // A terminal would wait for a second end of input.
        break;
      }
    }
    ByteBuffer whole = ByteBuffer.allocate(length);
    pieces.forEach(whole::put);
    byte[] content = whole.array();
    return new FileInput(Optional.empty(), name.orElse("input"), Bytes.wrap(content), PLAIN);
  }

  private static int withinLimit(long size) {
    if (size > LIMIT) {
      throw new Problem(
          Reason.BAD_INPUT,
          "the input is over the limit of 512 MiB; cut it first, with split, say");
    }
    return (int) size;
  }
}
