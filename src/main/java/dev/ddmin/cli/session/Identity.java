package dev.ddmin.cli.session;

import dev.ddmin.cli.file.Input;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.store.Journal;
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
record Identity(
    String command, String place, Digest input, Settings settings, List<OracleFile> files) {
  private static final long LARGEST_READ = 1 << 20;

  /** A small file counts by its hash, and a large or unreadable one by its size and time. */
  record OracleFile(Optional<String> hash, long size, Instant modified) {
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

  /** The settings are the command's own, beside the oracle's. */
  static Identity of(SearchCommand command, Input input, Digest original, Settings own)
      throws IOException {
    List<OracleFile> files = new ArrayList<>();
    for (Path file : command.oracle.files()) {
      if (!input.holds(file.toString())) {
        files.add(OracleFile.read(file));
      }
    }
    return new Identity(
        command.name(),
        Path.of(input.label()).toAbsolutePath().normalize().toString(),
        original,
        command.oracle.settings().text("name", input.name()).plus(own),
        files);
  }

  Journal.Key key() {
    return new Journal.Key(
        Digest.of(List.of(command, place)),
        input,
        settings.digest(),
        Digest.of(files.stream().flatMap(OracleFile::words).toList()));
  }
}
