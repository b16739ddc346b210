package dev.ddmin.git;

import dev.ddmin.input.Bytes;
import dev.ddmin.oracle.workspace.TreeLayout;
import dev.ddmin.oracle.workspace.WorkTrees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What a bisection tests, by name: commits of the user's repository, or those of a submodule within
 * one commit of it; and trees that no commit has, such as a revert's.
 */
public final class Versions implements WorkTrees.Checkout<Revision> {
  /** A submodule at this path of a commit, with the commits of the submodules around it. */
  private record Place(String commit, Map<String, String> around, String path) {
    Map<String, String> at(String inner) {
      Map<String, String> all = new HashMap<>(around);
      all.put(path, inner);
      return all;
    }
  }

  private final Repository repository;
  private final Snapshots snapshots;
  private final Optional<Place> place;
  private final Map<String, Snapshot> uncommitted = new ConcurrentHashMap<>();
  // Each test of a suite asks for these.
  private final Map<String, List<String>> parents = new HashMap<>();
  private final Map<String, Map<String, Bytes>> absentObjects = new HashMap<>();

  public Versions(Repository repository, Snapshots snapshots) {
    this(repository, snapshots, Optional.empty());
  }

  private Versions(Repository repository, Snapshots snapshots, Optional<Place> place) {
    this.repository = repository;
    this.snapshots = snapshots;
    this.place = place;
  }

  /** The one that has these commits. */
  public Repository repository() {
    return repository;
  }

  /** The path of the submodule that has these commits, if one has. */
  public Optional<String> submodule() {
    return place.map(Place::path);
  }

  /** The whole project at a version. */
  public Snapshot read(String name) throws IOException {
    Snapshot made = uncommitted.get(name);
    if (made != null) {
      return made;
    }
    return place.isEmpty()
        ? snapshots.read(name)
        : snapshots.read(place.get().commit, place.get().at(name));
  }

  /** As {@link Repository#parents}. */
  public List<String> parents(String commit) throws IOException {
    List<String> known = parents.get(commit);
    if (known == null) {
      known = repository.parents(commit);
      parents.put(commit, known);
    }
    return known;
  }

  /** As {@link Snapshot#absentObjects}. */
  public Map<String, Bytes> absentObjects(String commit) throws IOException {
    Map<String, Bytes> known = absentObjects.get(commit);
    if (known == null) {
      known = read(commit).absentObjects();
      absentObjects.put(commit, known);
    }
    return known;
  }

  /** The commits of a submodule within this commit, unless the user's checkout stands in for it. */
  public Optional<Versions> within(String commit, String path) throws IOException {
    Place inner =
        place
            .map(own -> new Place(own.commit, own.at(commit), own.path + "/" + path))
            .orElse(new Place(commit, Map.of(), path));
    return read(commit)
        .submodule(inner.path)
        .map(module -> new Versions(module, snapshots, Optional.of(inner)));
  }

  /**
   * A commit with others reverted in this order, or nothing if they conflict.
   *
   * @param parentsToReturnTo by the commits to revert
   * @param scratch a path for a directory, which is removed again
   */
  public Optional<Snapshot> revert(
      String commit, Map<String, String> parentsToReturnTo, Path scratch) throws IOException {
    Snapshot before = read(commit);
    List<String> needed = new ArrayList<>(parentsToReturnTo.keySet());
    for (String reverted : parentsToReturnTo.keySet()) {
      needed.addAll(parents(reverted));
    }
    try (RevertIndex index = new RevertIndex(before.top(), needed, scratch)) {
      for (Map.Entry<String, String> reverted : parentsToReturnTo.entrySet()) {
        int parent = Math.max(0, parents(reverted.getKey()).indexOf(reverted.getValue()));
        if (!index.revert(reverted.getKey(), parent + 1)) {
          return Optional.empty();
        }
      }
      return Optional.of(before.with(snapshots.read(commit, index.git, index.tree())));
    }
  }

  /** Lets a name stand for a tree that no commit has, until it is {@link #remove}d. */
  public void add(String name, Snapshot snapshot) {
    uncommitted.put(name, snapshot);
  }

  public void remove(String name) {
    uncommitted.remove(name);
  }

  @Override
  public TreeLayout layout(Revision revision) throws IOException {
    Snapshot snapshot = read(revision.commit());
    return snapshot.checkout(snapshot.files());
  }

  @Override
  public Object version(Revision revision) {
    return revision.commit();
  }

  @Override
  public boolean needsCleanTree(Revision revision) {
    return revision.decisive();
  }

  @Override
  public Optional<String> testName(Revision revision) {
    return revision.test();
  }
}
