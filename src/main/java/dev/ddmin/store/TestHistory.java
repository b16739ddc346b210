package dev.ddmin.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import dev.ddmin.core.culprit.Experience;
import dev.ddmin.core.culprit.Experience.Breakage;
import dev.ddmin.engine.Digest;
import dev.ddmin.message.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What the searches of one repository's suite have learned: a header with the format's version, and
 * a line of JSON for each search. It only saves runs, so no trouble with it stops a search.
 */
public final class TestHistory {
  private static final String HEADER = "ddmin history 1";
  private static final int SEARCHES_KEPT = 200;
  private static final int FILES_KEPT = 100;

  /** The search that had this bad end. A rate of 0 says that a test has become steady. */
  private record Entry(String bad, List<Breakage> breakages, Map<String, Double> failRates) {
    /** Gson leaves null what a line lacks. */
    boolean isWhole() {
      return Stream.of(bad, breakages, failRates).allMatch(Objects::nonNull)
          && breakages.stream().allMatch(each -> Objects.nonNull(each) && isWhole(each))
          && failRates.values().stream().allMatch(r -> Objects.nonNull(r) && r >= 0 && r <= 1);
    }

    private static boolean isWhole(Breakage breakage) {
      return Stream.of(breakage.commit(), breakage.files(), breakage.tests())
              .allMatch(Objects::nonNull)
          && Stream.concat(breakage.files().stream(), breakage.tests().stream())
              .allMatch(Objects::nonNull);
    }
  }

  private final Path file;
  private final Consumer<String> notices;

  /** The repository is known by where git keeps it, which all its checkouts share. */
  public TestHistory(Path stateDirectory, Path repository, Consumer<String> notices) {
    file = stateDirectory.resolve(Digest.of(repository.toString()).hash() + ".history");
    this.notices = notices;
  }

  /** All that was learned by the searches whose bad ends count. */
  public Experience read(Predicate<String> counts) {
    Map<String, Breakage> breakages = new LinkedHashMap<>();
    Map<String, Double> rates = new HashMap<>();
    try {
      for (Entry entry : entries()) {
        if (counts.test(entry.bad)) {
          entry.breakages.forEach(each -> breakages.merge(each.commit(), each, TestHistory::join));
          rates.putAll(entry.failRates);
        }
      }
    } catch (IOException e) {
      notices.accept("going on without the history: " + Problem.describe(e));
    }
    rates.values().removeIf(rate -> rate == 0);
    return new Experience(List.copyOf(breakages.values()), rates);
  }

  /** Adds what the search with this bad end has learned, and forgets the oldest. */
  public void add(String bad, Experience learned) {
    List<Breakage> breakages =
        learned.breakages().stream()
            .map(
                each ->
                    new Breakage(
                        each.commit(),
                        each.files().stream().limit(FILES_KEPT).toList(),
                        each.tests()))
            .toList();
    try {
      Path directory = Files.createDirectories(file.resolveSibling(""));
      try (FileChannel lock = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE)) {
        // Closing the channel releases it.
        lock.lock();
        List<Entry> entries = new ArrayList<>(entries());
        Entry entry = new Entry(bad, breakages, learned.failRates());
        entries.remove(entry);
        entries.add(entry);
        Stream<String> lines =
            entries.stream()
                .skip(Math.max(0, entries.size() - SEARCHES_KEPT))
                .map(new Gson()::toJson);
        // Such a file is for its owner alone.
        Path draft = Files.createTempFile(directory, "history", ".new");
        try {
          Files.write(draft, Stream.concat(Stream.of(HEADER), lines).toList());
          Files.move(draft, file, ATOMIC_MOVE);
        } finally {
          Files.deleteIfExists(draft);
        }
      }
    } catch (IOException e) {
      notices.accept("this search is not added to the history: " + Problem.describe(e));
    }
  }

  /** A damaged line is left out. */
  private List<Entry> entries() throws IOException {
    List<String> lines =
        Files.exists(file)
            ? new String(Files.readAllBytes(file), UTF_8).lines().toList()
            : List.of();
    if (!lines.isEmpty() && !lines.get(0).equals(HEADER)) {
      throw new IOException(
          file + " is of a later version of ddmin, or damaged; delete it, or give --no-history");
    }
    return lines.stream().skip(1).flatMap(line -> entry(line).stream()).toList();
  }

  private static Optional<Entry> entry(String line) {
    try {
      return Optional.ofNullable(new Gson().fromJson(line, Entry.class)).filter(Entry::isWhole);
    } catch (JsonParseException damaged) {
      return Optional.empty();
    }
  }

  private static Breakage join(Breakage old, Breakage again) {
    return new Breakage(
        old.commit(),
        again.files(),
        Stream.concat(old.tests().stream(), again.tests().stream()).distinct().toList());
  }
}
