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
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

    /** The run read this file of the input, and not its copy. */
    void readsOriginal(Path file);
  }

  /** The original wants a file that runs cannot have. */
  public static final class TooLarge extends IOException {
    private static final long serialVersionUID = 1;

    private TooLarge(Path file) {
      super(
          "the original needs "
              + file
              + ", but a run gets at most 1 GiB, and 50,000 listed names, of the files beside you."
              + " Have the command name it by its absolute path, give it with --with, or run there"
              + " with --cwd.");
    }
  }

  private final LocalExecutor<C> bare;
  private final Surroundings surroundings;
  private final IOSupplier<Criterion> criteria;
  private final boolean learns;
  private final Listener listener;
  private volatile @Nullable LocalExecutor<C> settled;
  // Between versions: what the ends have needed so far, and all that they have looked for.
  private final SortedMap<Path, NearbyFile> ofEnds = new TreeMap<>();
  private final Set<Path> tried = new HashSet<>();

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
    misses.originals().forEach(listener::readsOriginal);
    if (surroundings.betweenVersions()) {
      return tried.addAll(misses.places()) ? traceEnd(limits, first, misses) : judge(first);
    }
    if (bare.host().confinement().isEmpty()) {
      return guess(limits, first);
    }
    return misses.places().isEmpty() ? settle(bare, Map.of(), first) : trace(limits, first, misses);
  }

  private Trial trace(Limits limits, Probe<C> first, Misses misses)
      throws IOException, InterruptedException {
    Provision provision = new Provision(surroundings, place -> false);
    Probe<C> second = provide(provision, first, limits);
    if (areInTheWay(first, second)) {
      return settle(bare, Map.of(), first);
    }
    SortedMap<Path, NearbyFile> files = provision.used();
    boolean alike = second.failsLike(first, criteria.get());
    if (alike) {
      // They seem to make no difference, but a failure that says little may hide one.
      keepAskedFor(files, place -> provision.wasAskedFor(place) && !misses.wasMade(place));
      if (files.isEmpty() && surroundings.origins().size() == 1) {
        return settle(bare, files, first);
      }
    }
    // An old product could stand in for the input, so it stays only if the failure depends on it.
    Set<Path> products = provision.built();
    files.keySet().stream().filter(misses::wasMade).forEach(products::add);
    products.removeIf(
        place -> !files.containsKey(place) || files.get(place).kind() == NearbyFile.Kind.DIRECTORY);
    if (!products.isEmpty()) {
      Provision afresh = new Provision(surroundings, products::contains);
      if (provide(afresh, first, limits).failsLike(second, criteria.get())) {
        files.clear();
        files.putAll(afresh.used());
      }
    }
    LocalExecutor<C> with = providing(files);
    return settle(with, files, again(with, first, limits, Optional.empty()));
  }

  /**
   * Each end may need files of its own, and the versions between them others of the same folders.
   */
  private Trial traceEnd(Limits limits, Probe<C> first, Misses misses)
      throws IOException, InterruptedException {
    Provision provision = new Provision(surroundings, misses::isProduct);
    Probe<C> second = provide(provision, first, limits);
    SortedMap<Path, NearbyFile> files = provision.used();
    if (second.failsLike(first, criteria.get()) || (first.passes() && second.passes())) {
      keepAskedFor(files, provision::wasAskedFor);
    }
    boolean upsetsRun = first.isResolved() && !second.isResolved();
    if (upsetsRun || ofEnds.keySet().containsAll(files.keySet())) {
      return judge(first);
    }
    for (Map.Entry<Path, NearbyFile> file : files.entrySet()) {
      boolean isOutermost = !files.containsKey(file.getKey().resolveSibling(""));
      ofEnds.put(file.getKey(), isOutermost ? file.getValue().whole() : file.getValue());
    }
    listener.found(new TreeMap<>(ofEnds));
    return judge(again(providing(ofEnds), first, limits, Optional.empty()));
  }

  private Trial guess(Limits limits, Probe<C> first) throws IOException, InterruptedException {
    SortedMap<Path, NearbyFile> files = Mentions.in(bare.protocol(), surroundings);
    if (files.isEmpty() || (!learns && first.fails())) {
      return settle(bare, Map.of(), first);
    }
    LocalExecutor<C> with = providing(files);
    Probe<C> second = again(with, first, limits, Optional.empty());
    return second.failsLike(first, criteria.get()) || areInTheWay(first, second)
        ? settle(bare, Map.of(), first)
        : settle(with, files, second);
  }

  private Probe<C> provide(Provision provision, Probe<C> first, Limits limits)
      throws IOException, InterruptedException {
    // What is found may lead further up than the first run came.
    LocalExecutor<C> deep = nested(surroundings.depth(), Optional.empty());
    Probe<C> run = again(deep, first, limits, Optional.of(provision));
    if (!provision.tooLarge().isEmpty() && (learns || !run.fails())) {
      throw new TooLarge(provision.tooLarge().get(0));
    }
    return run;
  }

  /** Keeps these files, with the directories and the links that may lead to them. */
  private static void keepAskedFor(SortedMap<Path, NearbyFile> files, Predicate<Path> asked) {
    Set<Path> kept = new HashSet<>();
    files.keySet().stream()
        .filter(asked)
        .forEach(
            place -> Stream.iterate(place, Objects::nonNull, Path::getParent).forEach(kept::add));
    files
        .entrySet()
        .removeIf(file -> !kept.contains(file.getKey()) && (kept.isEmpty() || !isLink(file)));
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
    settled = executor;
    return judge(run);
  }

  private Trial judge(Probe<C> run) throws IOException, InterruptedException {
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
    boolean goesUp =
        Stream.concat(files.keySet().stream(), surroundings.wayToInput().stream())
            .anyMatch(place -> place.startsWith(".."));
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
