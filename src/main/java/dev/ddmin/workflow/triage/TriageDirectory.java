package dev.ddmin.workflow.triage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.stream.Collectors.joining;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.signature.Fault;
import dev.ddmin.output.OutputFolder;
import dev.ddmin.request.Crash;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Witness;
import dev.ddmin.store.TriageLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The output directory: a folder for each bug, and the log of what is finished. Nothing there is
 * touched until a crash has failed, and no file is lost that is not as ddmin wrote it.
 */
final class TriageDirectory {
  private static final String OUTPUT = "output.txt";
  private static final String MEMBERS = "members.txt";
  private static final Set<PosixFilePermission> PLAIN =
      PosixFilePermissions.fromString("rw-rw-rw-");
  private static final int LONGEST_NAME = 60;

  private final OutputFolder directory;
  private final Map<String, TriageLog.Run> runs = new HashMap<>();
  private final Map<String, List<TriageLog.Result>> results = new HashMap<>();
  private final Map<String, String> written = new HashMap<>();
  private final Map<String, Group> owners = new HashMap<>();
  // What waits for the log to be begun.
  private final List<TriageLog.Entry> unwritten = new ArrayList<>();
  private boolean begun;
  private int folders;

  private TriageDirectory(OutputFolder directory) {
    this.directory = directory;
  }

  static TriageDirectory open(TriageRequest request, SearchRuntime runtime) throws IOException {
    Optional<String> chosen = request.search().outputPath();
    Path path =
        chosen.isPresent()
            ? Path.of(chosen.get())
            : runtime.outputs().freeName(request.usualDirectory());
    boolean hasLog = TriageLog.isIn(path);
    TriageDirectory opened = new TriageDirectory(runtime.outputs().folder(path, hasLog));
    TriageLog.Oracle oracle =
        TriageLog.Oracle.of(request.oracle().settings(), request.oracle().files());
    boolean resume = request.search().resume();
    if (resume && hasLog) {
      opened.resume(oracle);
      runtime.observer().notice("resuming after " + Text.count(opened.runs.size(), "sorted input"));
      return opened;
    }
    if (hasLog) {
      opened.directory.requireMovable();
      runtime
          .observer()
          .notice("starting afresh; with --resume, only what is new to " + path + " is run");
    } else if (resume) {
      runtime.observer().notice("there is nothing to resume; starting afresh");
    }
    opened.unwritten.add(oracle);
    return opened;
  }

  Optional<Path> path() {
    return begun ? Optional.of(directory.path()) : Optional.empty();
  }

  Optional<TriageLog.Run> run(Crash crash) {
    return Optional.ofNullable(runs.get(crash.id()));
  }

  Optional<Fault.Seen> seen(Crash crash) {
    return run(crash).map(TriageLog.Run::seen);
  }

  void add(TriageLog.Entry entry) throws IOException {
    take(entry);
    if (begun) {
      TriageLog.append(directory.path(), entry);
      return;
    }
    unwritten.add(entry);
    if (entry instanceof TriageLog.Run run && run.seen() != null) {
      if (TriageLog.isIn(directory.path())) {
        directory.moveAside();
      }
      directory.write(TriageLog.FILE, TriageLog.of(unwritten), PLAIN, false);
      begun = true;
    }
  }

  /** Gives a group what earlier commands have found for its members. */
  void restore(Group group) throws IOException {
    for (Crash crash : group.members) {
      for (TriageLog.Result result : resultsOf(crash)) {
        Fault fault = seen(crash).orElseThrow().fault();
        // What was a hang may since have turned out a slow crash.
        if (!fault.isAt(result.fault())) {
          continue;
        }
        group.learn(fault, result.fault());
        content(result.file())
            .filter(bytes -> hash(bytes).equals(result.hash()))
            .map(
                bytes ->
                    new Example(
                        crash,
                        bytes,
                        result.fault(),
                        result.complete(),
                        result.minimalBy(),
                        Optional.empty()))
            .ifPresent(group::offer);
      }
    }
  }

  /**
   * Logs an example of a group, and brings the group's folder up to date.
   *
   * @return the file that has the group's best
   */
  Path save(Group group, Example example) throws IOException {
    Example best = group.best().orElseThrow();
    String folder = folderOf(group, best);
    String file = log(folder, best).file();
    log(folder, example);
    write(file, best.bytes(), best.crash().mode());
    Optional<Trial> run = best.witness().flatMap(Witness::run);
    if (run.isPresent()) {
      String text = run.get().execution().text().replace(run.get().site().directory() + "/", "");
      write(folder + "/" + OUTPUT, Bytes.utf8(text), PLAIN);
    }
    String names = group.members.stream().map(crash -> crash.path() + "\n").collect(joining());
    write(folder + "/" + MEMBERS, Bytes.utf8(names), PLAIN);
    removeAllBut(group, Set.of(file, folder + "/" + OUTPUT, folder + "/" + MEMBERS));
    return directory.path().resolve(file);
  }

  private void resume(TriageLog.Oracle now) throws IOException {
    List<TriageLog.Entry> entries = TriageLog.read(directory.path());
    if (!entries.contains(now)) {
      boolean sameOptions =
          entries.stream()
              .anyMatch(
                  any ->
                      any instanceof TriageLog.Oracle old && now.options().equals(old.options()));
      throw new Problem(
          Reason.CANNOT_RESUME,
          "cannot resume, for this has changed: "
              + (sameOptions ? "the oracle's file" : "the options")
              + ". Undo that, or start afresh without --resume.");
    }
    entries.forEach(this::take);
    begun = true;
  }

  private void take(TriageLog.Entry entry) {
    if (entry instanceof TriageLog.Run run) {
      runs.put(run.crash(), run);
    } else if (entry instanceof TriageLog.Result result) {
      results.computeIfAbsent(result.crash(), id -> new ArrayList<>()).add(result);
      folders =
          Math.max(folders, Integer.parseInt(result.file().replaceFirst("(?s)(\\d{1,9}).*", "$1")));
    } else if (entry instanceof TriageLog.Written file) {
      written.put(file.file(), file.hash());
    }
  }

  private TriageLog.Result log(String folder, Example example) throws IOException {
    Crash crash = example.crash();
    String name =
        new FileInput(Optional.empty(), crash.name(), Bytes.EMPTY, PLAIN).taggedName("min");
    TriageLog.Result result =
        new TriageLog.Result(
            crash.id(),
            folder + "/" + name,
            hash(example.bytes()),
            example.fault(),
            example.complete(),
            example.minimalBy());
    if (!resultsOf(crash).contains(result)) {
      add(result);
    }
    return result;
  }

  /** A bug keeps its folder from one command to the next: the one that has its best, if any has. */
  private String folderOf(Group group, Example best) {
    String hash = hash(best.bytes());
    String folder =
        resultsOf(group)
            .sorted(Comparator.comparing(result -> !hash.equals(written.get(result.file()))))
            .map(result -> folder(result.file()))
            .filter(name -> mayUse(group, name))
            .findFirst()
            .orElseGet(() -> (folders + 1) + slug(best.fault()));
    owners.put(folder, group);
    return folder;
  }

  /** Groups that were one when the heap was smaller must not share a folder. */
  private boolean mayUse(Group group, String folder) {
    return group.members.contains(owners.getOrDefault(folder, group).members.first());
  }

  /** Clears away what was written for the groups that this one has absorbed. */
  private void removeAllBut(Group group, Set<String> current) throws IOException {
    Set<String> earlier = new HashSet<>();
    resultsOf(group)
        .map(TriageLog.Result::file)
        .filter(file -> mayUse(group, folder(file)))
        .forEach(
            file ->
                earlier.addAll(
                    List.of(file, folder(file) + "/" + OUTPUT, folder(file) + "/" + MEMBERS)));
    for (String file : earlier) {
      if (!current.contains(file) && isAsWritten(file)) {
        directory.remove(file);
      }
    }
  }

  private void write(String file, Bytes content, Set<PosixFilePermission> mode) throws IOException {

    if (hash(content).equals(written.get(file))
        && content(file).filter(content::equals).isPresent()) {
      return;
    }
    directory.write(file, content, mode, isAsWritten(file));
    add(new TriageLog.Written(file, hash(content)));
  }

  private boolean isAsWritten(String file) throws IOException {
    return content(file).filter(bytes -> hash(bytes).equals(written.get(file))).isPresent();
  }

  private Optional<Bytes> content(String file) throws IOException {
    Path path = directory.path().resolve(file);
    return Files.isRegularFile(path, NOFOLLOW_LINKS)
        ? Optional.of(Bytes.wrap(Files.readAllBytes(path)))
        : Optional.empty();
  }

  private List<TriageLog.Result> resultsOf(Crash crash) {
    return results.getOrDefault(crash.id(), List.of());
  }

  private Stream<TriageLog.Result> resultsOf(Group group) {
    return group.members.stream().flatMap(crash -> resultsOf(crash).stream());
  }

  /** Such as {@code -heap-buffer-overflow-in-parse}. */
  private static String slug(Fault fault) {
    String kind =
        fault.message().isEmpty()
            ? fault.end()
            : fault.message().replaceFirst("^\\w+(?:Sanitizer|Fuzzer): ", "");
    String words = String.join(" ", Stream.of(kind.split("\\W+")).limit(4).toList());
    String name = "-" + words + (fault.place().isEmpty() ? "" : " in " + fault.place());
    return name.substring(0, Math.min(LONGEST_NAME, name.length()))
        .replaceAll("\\W+", "-")
        .replaceFirst("-$", "");
  }

  private static String folder(String file) {
    return file.substring(0, file.indexOf('/'));
  }

  private static String hash(Bytes content) {
    return Digest.of(content).hash();
  }
}
