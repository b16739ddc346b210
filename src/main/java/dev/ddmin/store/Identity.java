package dev.ddmin.store;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.apache.commons.io.FileUtils;

/**
 * All that the course of a command's search depends on. Its key is a stored format, which
 * docs/commands.md describes.
 *
 * @param place the absolute path of the input's label
 */
public record Identity(
    String command, String place, Digest input, Settings settings, List<OracleFile> files) {
  static final long LARGEST_HASHED = 1 << 20;
  private static final long LARGEST_READ = 256 << 20;

  /**
   * A file counts by its hash, a larger one by a quicker checksum, and a huge or unreadable one by
   * its time.
   */
  public record OracleFile(Optional<String> hash, long size, Instant modified) {
    static OracleFile read(Path file) throws IOException {
      long size = Files.size(file);
      return new OracleFile(
          size <= LARGEST_READ && Files.isReadable(file)
              ? Optional.of(hash(file, size))
              : Optional.empty(),
          size,
          Files.getLastModifiedTime(file).toInstant());
    }

    private static String hash(Path file, long size) throws IOException {
      return size <= LARGEST_HASHED
          ? Digest.of(Bytes.wrap(Files.readAllBytes(file))).hash()
          : Long.toHexString(FileUtils.checksum(file.toFile(), new CRC32C()).getValue());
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

  /** Of these files, with their paths from the nearest directory that holds them all. */
  public static Digest digest(List<Path> files) throws IOException {
    List<String> words = new ArrayList<>();
    int shared = files.stream().mapToInt(file -> sharedNames(file, files.get(0))).min().orElse(0);
    for (Path file : files) {
      words.add(file.subpath(shared, file.getNameCount()).toString());
      OracleFile.read(file).words().forEach(words::add);
    }
    return Digest.of(words);
  }

  Journal.Key key() {
    return new Journal.Key(
        Digest.of(List.of(command, place)),
        input,
        portable().digest(),
        Digest.of(files.stream().flatMap(OracleFile::words).toList()));
  }

  /** The settings, with a mark for each directory that moves when the input does. */
  private Settings portable() {
    Path beside = Objects.requireNonNullElse(Path.of(place).getParent(), Path.of(place));
    Path here = Path.of("").toAbsolutePath();
    Settings portable = marked(settings, beside, "\0beside");
    return beside.startsWith(here) ? marked(portable, here, "\0here") : portable;
  }

  private static Settings marked(Settings settings, Path directory, String mark) {
    Pattern path = Pattern.compile(Pattern.quote(directory.toString()) + "(?![\\w.-])");
    return directory.getNameCount() == 0
        ? settings
        : settings.map(value -> path.matcher(value).replaceAll(mark));
  }

  /** How many directories two files have in common. */
  private static int sharedNames(Path one, Path other) {
    int most = Math.min(one.getNameCount(), other.getNameCount()) - 1;
    return (int)
        IntStream.range(0, most).takeWhile(i -> one.getName(i).equals(other.getName(i))).count();
  }
}
