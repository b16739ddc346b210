package dev.ddmin.store;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that the course of a command's search depends on. Its key is a stored format, which
 * docs/commands.md describes.
 *
 * @param place the absolute path of the input's label
 */
public record Identity(
    String command, String place, Digest input, Settings settings, List<OracleFile> files) {
  private static final long LARGEST_READ = 1 << 20;

  /** A small file counts by its hash, and a large or unreadable one by its size and time. */
  public record OracleFile(Optional<String> hash, long size, Instant modified) {
    static OracleFile read(Path file) throws IOException {
      long size = Files.size(file);
      return new OracleFile(
          size <= LARGEST_READ && Files.isReadable(file)
              ? Optional.of(Digest.of(Bytes.wrap(Files.readAllBytes(file))).hash())
              : Optional.empty(),
          size,
          Files.getLastModifiedTime(file).toInstant());
    }

    private Stream<String> words() {
      return Stream.of(Long.toString(size), hash.orElseGet(modified::toString));
    }
  }

  /** Reads what the oracle's files hold now. */
  public static Identity of(
      String command, String label, Digest input, Settings settings, List<Path> oracleFiles)
      throws IOException {
    List<OracleFile> files = new ArrayList<>();
    for (Path file : oracleFiles) {
      files.add(OracleFile.read(file));
    }
    String place = Path.of(label).toAbsolutePath().normalize().toString();
    return new Identity(command, place, input, settings, files);
  }

  /** Of these files, with their paths. */
  public static Digest digest(List<Path> files) throws IOException {
    List<String> words = new ArrayList<>();
    for (Path file : files) {
      words.add(file.toString());
      OracleFile.read(file).words().forEach(words::add);
    }
    return Digest.of(words);
  }

  Journal.Key key() {
    return new Journal.Key(
        Digest.of(List.of(command, place)),
        input,
        settings.digest(),
        Digest.of(files.stream().flatMap(OracleFile::words).toList()));
  }
}
