package dev.ddmin.request;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;

/**
 * One file of a heap. Its content stays on disk until it is wanted, for there may be very many.
 *
 * @param name the file name that the oracle sees
 * @param digest of that name and the content, so that copies are run once
 */
public record Crash(Path path, String name, Digest digest, Set<PosixFilePermission> mode)
    implements Candidate {
  /** Smallest first, and the same order wherever the files lie. */
  public static final Comparator<Crash> BY_SIZE =
      Comparator.comparingLong(Crash::size).thenComparing(Crash::id).thenComparing(Crash::path);

  private static final long LIMIT = 512 << 20;

  /** Reads the file once, to know it again. */
  public static Crash of(Path path, String name) throws IOException {
    if (Files.size(path) > LIMIT) {
      throw new Problem(
          Reason.BAD_INPUT, path + " is over the limit of 512 MiB; move it out of the heap");
    }
    Digest content = Digest.of(Bytes.wrap(Files.readAllBytes(path)));
    Digest digest = new Digest(Digest.of(List.of(name, content.hash())).hash(), content.size());
    return new Crash(path, name, digest, Files.getPosixFilePermissions(path));
  }

  /** The same for all copies. */
  public String id() {
    return digest.hash();
  }

  public FileInput read() throws IOException {
    return new FileInput(Optional.of(path), name, Bytes.wrap(Files.readAllBytes(path)), mode);
  }

  @Override
  public Stream<Bytes> parts() {
    return Stream.of(Uncheck.get(this::read).bytes());
  }

  @Override
  public long size() {
    return digest.size();
  }
}
