package dev.ddmin.oracle.nearby;

import static dev.ddmin.core.Outcome.FAIL;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.core.Outcome;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.TrialExecutor;
import dev.ddmin.process.Execution;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the first run with the candidate alone. If that looks for something which the user has, it
 * makes another as the user's own command would go, and every later run gets what that one used.
 */
public final class Discovery<C extends Candidate> implements TrialExecutor<C> {
  /** Hears what comes of it. */
  public interface Listener {
    /** A run was made that the engine does not know of. */
    void ranOnceMore();

    void found(SortedMap<Path, NearbyFile> files);
  }

  /** The original wants a file that runs cannot have. */
  public static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    private TooLarge(Path file) {
      super(
          "the original needs "
              + file
              + ", but a run gets at most 1 GiB of the files beside you. Have the command name it"
              + " by its absolute path, or run there with --cwd.");
    }
  }

  private final LocalExecutor<C> bare;
  private final Surroundings surroundings;
  private final Criterion probe;
  private final boolean learns;
  private final Listener listener;
  private volatile @Nullable LocalExecutor<C> settled;

  /**
   * Runs nothing yet.
   *
   * @param probe a second criterion like the executor's, so that the first learns nothing from a
   *     run that lacks a file
   * @param learns whether any failure will do for these, also the lack of a file
   */
  public Discovery(
      LocalExecutor<C> bare,
      Surroundings surroundings,
      Criterion probe,
      boolean learns,
      Listener listener) {
    this.bare = bare;
    this.surroundings = surroundings;
    this.probe = probe;
    this.learns = learns;
    this.listener = listener;
  }

  @Override
  public Trial perform(C candidate, Limits limits) throws IOException, InterruptedException {
    LocalExecutor<C> known = settled;
    if (known != null) {
      return known.perform(candidate, limits);
    }
    Recording recording = new Recording(probe);
    Misses misses = new Misses(surroundings);
    Trial first = bare.with(recording).perform(candidate, limits, Optional.of(misses));
    SortedMap<Path, NearbyFile> files =
        bare.host().confinement().isPresent()
            ? trace(candidate, limits, first, misses)
            : guess(candidate, limits, first);
    if (files.isEmpty()) {
      settled = bare;
      return recording.replay(bare.protocol().criterion(), candidate, first);
    }
    listener.found(files);
    listener.ranOnceMore();
    LocalExecutor<C> provided = providing(files);
    settled = provided;
    return provided.perform(candidate, limits);
  }

  private SortedMap<Path, NearbyFile> trace(C candidate, Limits limits, Trial first, Misses misses)
      throws IOException, InterruptedException {
    if (!misses.any()) {
      return new TreeMap<>();
    }
    // What is found may lead further up than the first run came.
    Provision provision = new Provision(surroundings, surroundings.depth());
    listener.ranOnceMore();
    Trial second =
        nested(surroundings.depth(), Optional.empty())
            .with(this::compare)
            .perform(candidate, limits, Optional.of(provision));
    if (!provision.tooLarge().isEmpty() && (learns || second.outcome() != FAIL)) {
      throw new TooLarge(provision.tooLarge().get(0));
    }
    SortedMap<Path, NearbyFile> files = provision.used();
    if (areInTheWay(first, second)) {
      files.clear();
    } else if (first.outcome() == FAIL && second.outcome() == FAIL) {
      // They seem to make no difference, but a failure that says little may hide one.
      Predicate<Path> wanted = place -> provision.wasAskedFor(place) && !misses.wasMade(place);
      boolean any = files.keySet().stream().anyMatch(wanted);
      files.entrySet().removeIf(file -> !wanted.test(file.getKey()) && !(any && isLink(file)));
    }
    return files;
  }

  private SortedMap<Path, NearbyFile> guess(C candidate, Limits limits, Trial first)
      throws IOException, InterruptedException {
    SortedMap<Path, NearbyFile> files = Mentions.in(bare.protocol(), surroundings);
    files.keySet().removeIf(place -> place.toString().equals(surroundings.inputName()));
    if (files.isEmpty() || (!learns && first.outcome() == FAIL)) {
      return new TreeMap<>();
    }
    listener.ranOnceMore();
    Trial second = providing(files).with(this::compare).perform(candidate, limits);
    boolean alike = first.outcome() == FAIL && second.outcome() == FAIL;
    return alike || areInTheWay(first, second) ? new TreeMap<>() : files;
  }

  /** Hides that it is the original again, whose differences a learner would put down to chance. */
  private Outcome compare(Candidate original, Execution execution, Criterion.Rerun rerun)
      throws IOException, InterruptedException {
    record Copy(Candidate of, long size) implements Candidate {
      @Override
      public Stream<Bytes> parts() {
        return of.parts();
      }
    }
    return probe.judge(new Copy(original, original.size()), execution, rerun);
  }

  /** As for a script that was written for an empty directory, or a build that an old one upsets. */
  private boolean areInTheWay(Trial without, Trial with) {
    return without.outcome() == FAIL && with.outcome() != FAIL && (!learns || !reachedTest(with));
  }

  private boolean reachedTest(Trial trial) {
    return trial.invocation().equals(bare.protocol().test())
        || trial.before().filter(this::reachedTest).isPresent();
  }

  private static boolean isLink(Map.Entry<Path, NearbyFile> file) {
    return file.getValue().kind() == NearbyFile.Kind.LINK;
  }

  /** The files are read now, so that an edit during the search changes no test. */
  private LocalExecutor<C> providing(SortedMap<Path, NearbyFile> files) throws IOException {
    boolean goesUp = files.keySet().stream().anyMatch(place -> place.startsWith(".."));
    Path depth = goesUp ? surroundings.depth() : Surroundings.TOP;
    Path copies = Files.createDirectory(bare.host().scratch().next());
    for (Map.Entry<Path, NearbyFile> file : files.entrySet()) {
      Path path = copies.resolve(depth).resolve(file.getKey()).normalize();
      if (path.startsWith(copies) && !Files.exists(path, NOFOLLOW_LINKS)) {
        file.getValue().create(path);
      }
    }
    return nested(depth, Optional.of(copies));
  }

  private LocalExecutor<C> nested(Path depth, Optional<Path> files) {
    return bare.with(bare.workspaces().nested(depth, files).orElseThrow());
  }
}
