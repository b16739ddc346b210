package dev.ddmin.oracle.nearby;

import dev.ddmin.oracle.Invocation;
import dev.ddmin.oracle.Protocol;
import dev.ddmin.process.Inherited;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where runs cannot be traced: the user's files that the oracle's commands name. */
final class Mentions {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_./+-]+");
  private static final int MAX_FILES = 5000;

  private Mentions() {}

  static SortedMap<Path, NearbyFile> in(Protocol protocol, Surroundings surroundings)
      throws IOException {
    Deque<Path> open = new ArrayDeque<>();
    Set<Path> running = new HashSet<>();
    for (Invocation invocation : protocol.invocations()) {
      if (invocation.file().isPresent()) {
        running.add(invocation.file().get().toRealPath());
      }
      StringBuilder text = new StringBuilder(invocation.source());
      // As in "sh test.sh".
      for (String word : words(invocation.toString()).toList()) {
        if (new File(word).isFile() && surroundings.input().apply(Path.of(word)).isEmpty()) {
          text.append('\n').append(Invocation.script(Path.of(word)).source());
        }
      }
      words(text.toString())
          .flatMap(Mentions::places)
          .filter(place -> !place.isAbsolute() && !place.toString().matches("[./]*"))
          .forEach(open::add);
    }
    SortedMap<Path, NearbyFile> found = new TreeMap<>();
    long bytes = 0;
    while (!open.isEmpty() && found.size() < MAX_FILES) {
      Path place = open.pop();
      Optional<NearbyFile> file =
          surroundings
              .find(place)
              .map(NearbyFile::copied)
              .filter(named -> !running.contains(named.source()));
      if (file.isPresent()
          && bytes + file.get().size() <= Provision.MAX_BYTES
          && found.putIfAbsent(place, file.get()) == null) {
        bytes += file.get().size();
        if (file.get().kind() == NearbyFile.Kind.DIRECTORY) {
          open.addAll(surroundings.list(place));
        }
      }
    }
    return found;
  }

  private static Stream<String> words(String text) {
    return WORD.matcher(text).results().map(word -> word.group().replaceFirst("^-[IL]", ""));
  }

  /** A word may be a path, or a program in a relative entry of PATH. */
  private static Stream<Path> places(String word) {
    String path = Inherited.environment().getOrDefault("PATH", "");
    return Stream.concat(Stream.of(""), Stream.of(path.split(":", -1)))
        .map(entry -> Path.of(entry).resolve(word).normalize());
  }
}
