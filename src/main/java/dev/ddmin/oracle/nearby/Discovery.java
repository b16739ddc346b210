package dev.ddmin.oracle.nearby;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Limits;
import dev.ddmin.oracle.LocalExecutor;
import dev.ddmin.oracle.Tracer;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.TrialExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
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

    void found(Map<Path, NearbyFile> files);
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
  private final IOSupplier<Criterion> criteria;
  private final boolean learns;
  private final Listener listener;
  private volatile @Nullable LocalExecutor<C> settled;

  /**
   * Runs nothing yet.
   *
   * @param criteria makes others like the executor's, so that this one learns nothing from a run
   *     that lacks a file
   * @param learns whether any failure will do for these, also the lack of a file
   */
  public Discovery(
      LocalExecutor<C> bare,
      Surroundings surroundings,
      IOSupplier<Criterion> criteria,
      boolean learns,
      Listener listener) {
    this.bare = bare;
    this.surroundings = surroundings;
    this.criteria = criteria;
    this.learns = learns;
    this.listener = listener;
  }

  @Override
  public Trial perform(C candidate, Limits limits) throws IOException, InterruptedException {
    LocalExecutor<C> known = settled == null && !bare.trusted().test(candidate) ? bare : settled;
    if (known != null) {
      return known.perform(candidate, limits);
    }
    Misses misses = new Misses(surroundings);
    Probe<C> first = Probe.run(bare, criteria.get(), candidate, limits, Optional.of(misses));
    if (bare.host().confinement().isEmpty()) {
      return guess(limits, first);
    }
    return misses.any() ? trace(limits, first, misses) : settle(bare, Map.of(), first);
  }

  private Trial trace(Limits limits, Probe<C> first, Misses misses)
      throws IOException, InterruptedException {
    // What is found may lead further up than the first run came.
    Provision provision = new Provision(surroundings, misses::isProduct);
    Probe<C> second =
        again(
            nested(surroundings.depth(), Optional.empty()), first, limits, Optional.of(provision));
    if (!provision.tooLarge().isEmpty() && (learns || !second.fails())) {
      throw new TooLarge(provision.tooLarge().get(0));
    }
    SortedMap<Path, NearbyFile> files = provision.used();
    boolean alike = second.failsLike(first, criteria.get());
    if (surroundings.betweenVersions() && (alike || (first.passes() && second.passes()))) {
      files.clear();
    } else if (alike) { // They seem to make no difference, but a failure that says little may hide
      // one.
      Predicate<Path> wanted = place -> provision.wasAskedFor(place) && !misses.wasMade(place);
      boolean any = files.keySet().stream().anyMatch(wanted);
      files.entrySet().removeIf(file -> !wanted.test(file.getKey()) && !(any && isLink(file)));
    }
    if (files.isEmpty() || areInTheWay(first, second)) {
      return settle(bare, Map.of(), first);
    }
    // What a run makes for itself is an old product, unless the failure depends on it.
    SortedMap<Path, NearbyFile> fewer = new TreeMap<>(files);
    fewer.keySet().removeIf(misses::wasMade);
    if (!fewer.isEmpty() && fewer.size() < files.size()) {
      LocalExecutor<C> without = providing(fewer);
      Probe<C> third = again(without, first, limits, Optional.empty());
      if (third.failsLike(second, criteria.get())) {
        return settle(without, fewer, third);
      }
    }
    LocalExecutor<C> with = providing(files);
    return settle(with, files, again(with, first, limits, Optional.empty()));
  }

  private Trial guess(Limits limits, Probe<C> first) throws IOException, InterruptedException {
    SortedMap<Path, NearbyFile> files = Mentions.in(bare.protocol(), surroundings);
    if (files.isEmpty() || surroundings.betweenVersions() || (!learns && first.fails())) {
      return settle(bare, Map.of(), first);
    }
    LocalExecutor<C> with = providing(files);
    Probe<C> second = again(with, first, limits, Optional.empty());
    return second.failsLike(first, criteria.get()) || areInTheWay(first, second)
        ? settle(bare, Map.of(), first)
        : settle(with, files, second);
  }

  private Probe<C> again(
      LocalExecutor<C> executor, Probe<C> first, Limits limits, Optional<Tracer> tracer)
      throws IOException, InterruptedException {
    listener.ranOnceMore();
    return Probe.run(executor, criteria.get(), first.candidate(), limits, tracer);
  }

  /** Only now does the real criterion see a run: the one that all later runs will be like. */
  private Trial settle(LocalExecutor<C> executor, Map<Path, NearbyFile> files, Probe<C> run)
      throws IOException, InterruptedException {
    listener.found(files);
    // The passing version may come first, and need less than the failing one.
    if (run.fails() || !files.isEmpty() || !surroundings.betweenVersions()) {
      settled = executor;
    }
    return run.trial().with(run.judgedBy(bare.protocol().criterion()));
  }

  /** As for a script that was written for an empty directory, or a build that an old one upsets. */
  private boolean areInTheWay(Probe<C> without, Probe<C> with) {
    return without.fails() && !with.fails() && (!learns || !reachedTest(with.trial()));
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
