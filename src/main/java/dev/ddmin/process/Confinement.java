package dev.ddmin.process;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.process.seccomp.Access;
import dev.ddmin.process.seccomp.Access.Kind;
import dev.ddmin.process.seccomp.Monitor;
import dev.ddmin.process.seccomp.Supervisor;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps runs from destroying the user's files. Outside its own directories, a run may delete,
 * replace or overwrite only what a trusted run did, or what some run created.
 */
public final class Confinement {
  private static final int SET_UID = 04000;

  private static final int FIRST_PRUNING = 10_000;

  private final Consumer<String> notices;
  private final Set<String> said = ConcurrentHashMap.newKeySet();
  private final Set<Path> changedByTrusted = new HashSet<>();
  private final Set<Path> created = new HashSet<>();
  // Build caches, and directories that a run has moved into place.
  private final Set<Path> openTrees = new HashSet<>();
  // SQLite opens every database for writing, and falls back on reading if that is refused.
  private final Set<Path> databasesOnlyRead = new HashSet<>();
  private int nextPruning = FIRST_PRUNING;
  private final AtomicBoolean anyAdmitted = new AtomicBoolean();

  /** What a run may do outside its own directories. */
  public enum Trust {
    /** It tests what the user gave, and so does only what the user would. */
    FULL,
    /** It may create and append, and change what trusted runs do. */
    LIMITED,
    /** It may write nothing. Since it is no candidate for a result, a denial is not told. */
    NONE
  }

  public Confinement(Consumer<String> notices) {
    this.notices = notices;
  }

  /** Whether this system lets commands be monitored. */
  public static boolean isPossible() {
    return Libc.AVAILABLE && Supervisor.get(false).isPresent();
  }

  public boolean hasDenied() {
    return said.contains("files");
  }

  /**
   * The monitor of one run.
   *
   * @param own the directories in which it may do anything
   */
  public Run admit(List<Path> own, Trust trust) {
    return new Run(own, trust);
  }

  /** The commands of one run, and the daemons that they leave. */
  public final class Run implements Monitor {
    private volatile List<Path> own;
    private final Trust trust;
    private final boolean first = !anyAdmitted.getAndSet(true);
    private volatile boolean ended;
    private volatile boolean denied;
    private final Map<Path, Long> databases = new HashMap<>();
    private @Nullable Access previous;

    private Run(List<Path> own, Trust trust) {
      this.own = own;
      this.trust = trust;
    }

    @Override
    public boolean allows(Access access) {
      if (access.kind() == Kind.EXECUTE && needsPrivileges(access.path())) {
        denied = true;
        sayOnce("privileges", "a run may not gain privileges with " + access.path());
      }
      if (!access.kind().writes()) {
        return true;
      }
      synchronized (Confinement.this) {
        boolean allowed = isOwn(access.path()) || allowsOutside(access);
        previous = access;
        return allowed;
      }
    }

    /** The first run shows whether the oracle needs privileges. */
    @Override
    public boolean traces() {
      return first;
    }

    @Override
    public void missed() {
      if (said.add("missed")) {
        notices.accept("a process of a run cannot be inspected, and so is not confined");
      }
    }

    public boolean wasDenied() {
      return denied;
    }

    /** What is left of it is a server, which may work for any later run in this directory. */
    public void end(Path scratch) {
      own = List.of(scratch);
      ended = true;
      synchronized (Confinement.this) {
        databases.forEach(
            (path, time) ->
                (path.toFile().lastModified() == time ? databasesOnlyRead : changedByTrusted)
                    .add(path));
      }
    }

    private boolean isOwn(Path path) {
      return own.stream().anyMatch(path::startsWith) || holdsNoData(path);
    }

    private boolean allowsOutside(Access access) {
      Path path = access.path();
      Optional<BasicFileAttributes> there = look(path);
      if (trust == Trust.NONE) {
        return there.filter(found -> changesNothing(access.kind(), found)).isPresent();
      }
      boolean trusted = trust == Trust.FULL;
      boolean destructive = there.isPresent() && destroys(access.kind(), there.get());
      if (destructive && !trusted && !isChangeable(path)) {
        if (access.kind() == Kind.UPDATE && databasesOnlyRead.contains(path)) {
          return false;
        }
        denied = true;
        String verb = access.kind() == Kind.REMOVE ? "remove " : "overwrite ";
        sayOnce(
            "files",
            "a run tried to "
                + verb
                + path
                + ", which the original's run leaves alone. That is"
                + " denied, and such candidates are unresolved");
        return false;
      }
      if (trusted && destructive && access.kind() == Kind.UPDATE && isSqlite(path)) {
        databases.putIfAbsent(path, path.toFile().lastModified());
      } else if (trusted && !ended) {
        trust(access, destructive);
      }
      noteWhatIsMade(access, there);
      return true;
    }

    private void noteWhatIsMade(Access access, Optional<BasicFileAttributes> there) {
      Path path = access.path();
      if (there.isEmpty() ? access.kind() != Kind.REMOVE : isEmptyAndWritten(access, there.get())) {
        noteCreation(path);
      }
      boolean arrives = access.kind() == Kind.RENAME || access.kind() == Kind.REPLACE;
      // A rename is two accesses, its source first.
      if (arrives
          && previous != null
          && Files.isDirectory(previous.path(), NOFOLLOW_LINKS)
          && (there.isEmpty() || isChangeable(path))) {
        openTrees.add(path);
      }
    }
  }

  private void trust(Access access, boolean destructive) {
    if (destructive) {
      changedByTrusted.add(access.path());
    }
    if (!isInOpenTree(access.path())) {
      BuildCaches.holding(access.path(), access.pid()).ifPresent(openTrees::add);
    }
  }

  private void noteCreation(Path path) {
    if (created.size() >= nextPruning) {
      created.removeIf(temporary -> !Files.exists(temporary, NOFOLLOW_LINKS));
      nextPruning = 2 * created.size() + FIRST_PRUNING;
    }
    created.add(path);
  }

  private boolean isChangeable(Path path) {
    return changedByTrusted.contains(path) || created.contains(path) || isInOpenTree(path);
  }

  private boolean isInOpenTree(Path path) {
    for (Path above = path; above != null; above = above.getParent()) {
      if (openTrees.contains(above)) {
        return true;
      }
    }
    return false;
  }

  private void sayOnce(String topic, String denial) {
    if (said.add(topic)) {
      notices.accept(denial + "; --unconfined allows it");
    }
  }

  private static boolean destroys(Kind kind, BasicFileAttributes there) {
    return switch (kind) {
      case UPDATE, TRUNCATE -> there.isRegularFile() && there.size() > 0;
      case REPLACE, REMOVE -> !there.isOther();
      default -> false;
    };
  }

  /** A device or a pipe keeps nothing, and what is there cannot be created. */
  private static boolean changesNothing(Kind kind, BasicFileAttributes there) {
    return switch (kind) {
      case APPEND, UPDATE, TRUNCATE -> there.isOther();
      default -> kind == Kind.CREATE;
    };
  }

  /** An empty file has nothing to lose, and what it gets is a run's. */
  private static boolean isEmptyAndWritten(Access access, BasicFileAttributes there) {
    return there.isRegularFile()
        && there.size() == 0
        && (access.kind() == Kind.UPDATE || access.kind() == Kind.TRUNCATE);
  }

  /** Every Java that starts removes what dead ones left in hsperfdata. */
  private static boolean holdsNoData(Path path) {
    return path.startsWith("/proc")
        || path.startsWith("/sys")
        || path.toString().startsWith("/tmp/hsperfdata_");
  }

  private static boolean isSqlite(Path file) {
    byte[] magic = "SQLite format 3".getBytes(US_ASCII);
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(magic.length), magic);
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean needsPrivileges(Path program) {
    try {
      return ((Integer) Files.getAttribute(program, "unix:mode") & SET_UID) != 0
          && Stream.of("root", Files.getOwner(program).getName())
              .noneMatch(System.getProperty("user.name")::equals);
    } catch (IOException missing) {
      return false;
    }
  }

  private static Optional<BasicFileAttributes> look(Path path) {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
    } catch (IOException missing) {
      return Optional.empty();
    }
  }
}
