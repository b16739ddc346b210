package dev.ddmin.git;

import static java.util.stream.Collectors.joining;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.FileTree.Entry;
import dev.ddmin.input.FileTree.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A repository of the user's, or a submodule's, as far as its revisions' trees need it. */
final class Store {
  // What makes a checkout's files and git's answers what they are. The rest may hold secrets.
  private static final Pattern CARRIED =
      Pattern.compile(
          "user\\.(name|email)|filter\\..+\\.(clean|smudge|process)"
              + "|core\\.(abbrev|attributesfile|autocrlf|eol|excludesfile|ignorecase|safecrlf)");

  final Git git;
  final Path directory;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final Map<String, Bytes> files = new HashMap<>();

  /** Reads its settings and refs, which then stay the same for the whole search. */
  Store(Git git) throws IOException {
    this.git = git;
    directory = git.path("--git-common-dir");
    for (String setting : git.fields(List.of(), "config", "-z", "--list")) {
      String[] parts = setting.split("\n", 2);
      settings.put(parts[0], parts.length > 1 ? parts[1] : "true");
    }
    files.put(
        "objects/info/alternates",
        Bytes.utf8(quote(git.path("--git-path", "objects").toString()) + "\n"));
    files.put(
        "packed-refs",
        Bytes.wrap(
            git.read(
                "",
                InputStream::readAllBytes,
                "for-each-ref",
                "--format=%(objectname) %(refname)")));
    for (String name : List.of("shallow", "info/attributes", "info/exclude", "info/grafts")) {
      if (Files.isRegularFile(directory.resolve(name))) {
        files.put(name, Bytes.wrap(Files.readAllBytes(directory.resolve(name))));
      }
    }
  }

  Optional<String> setting(String name) {
    return Optional.ofNullable(settings.get(name));
  }

  /** Whether a checkout may get other line ends in files that no attribute names. */
  boolean convertsLineEnds() {
    return setting("core.autocrlf").orElse("").matches("(?i)true|yes|on|1")
        || setting("core.eol").orElse("").equalsIgnoreCase("crlf");
  }

  /**
   * The entries of a repository of its own, at this path, whose {@code HEAD} is the commit. It
   * borrows the objects, which git never writes to, and has a copy of all else.
   */
  SortedMap<String, Entry> borrower(String path, String commit) {
    SortedMap<String, Entry> entries = new TreeMap<>();
    for (String name : List.of("", "/info", "/objects", "/objects/info", "/refs")) {
      entries.put(path + name, FileTree.PLAIN_DIRECTORY);
    }
    Map<String, Bytes> all = new HashMap<>(files);
    all.put("HEAD", Bytes.utf8(commit + "\n"));
    all.put("config", Bytes.utf8(config(commit)));
    all.forEach(
        (name, content) -> entries.put(path + "/" + name, new Entry(Kind.FILE, 0644, content)));
    return entries;
  }

  /**
   * Gets those of a commit's blobs that a partial clone lacks. Left to itself, git would go to the
   * remote once for each.
   */
  void fetch(String commit, Set<String> blobs) throws IOException {
    Optional<String> remote = promisor();
    if (remote.isEmpty()) {
      return;
    }
    String missing =
        git.text(
                "rev-list",
                "--objects",
                "--no-object-names",
                "--no-walk",
                "--missing=print",
                commit,
                "--")
            .lines()
            .filter(line -> line.startsWith("?") && blobs.contains(line.substring(1)))
            .map(line -> line.substring(1) + "\n")
            .collect(joining());
    if (missing.isEmpty()) {
      return;
    }

    try {
      git.read(
          missing,
          InputStream::readAllBytes,
          "fetch",
          "--no-tags",
          "--no-write-fetch-head",
          "--recurse-submodules=no",
          "--filter=blob:none",
          "--stdin",
          "--",
          remote.get());
    } catch (GitException e) {
      throw new GitException(
          "this partial clone lacks files of "
              + commit
              + ", and cannot get them from "
              + remote.get()
              + ". Make that reachable, or use a full clone.\n"
              + e.getMessage());
    }
  }

  private Optional<String> promisor() {
    return settings.keySet().stream()
        .filter(name -> name.matches("remote\\..+\\.promisor") && "true".equals(settings.get(name)))
        .map(name -> name.substring("remote.".length(), name.lastIndexOf('.')))
        .findFirst()
        .or(() -> setting("extensions.partialclone"));
  }

  private String config(String commit) {
    Map<String, String> own = new LinkedHashMap<>(settings);
    own.keySet().removeIf(CARRIED.asMatchPredicate().negate());
    own.put("core.repositoryformatversion", "0");
    if (Repository.algorithm(commit).equals("SHA-256")) {
      own.put("core.repositoryformatversion", "1");
      own.put("extensions.objectformat", "sha256");
    }
    own.put("gc.auto", "0");
    own.put("core.fsmonitor", "");
    StringBuilder text = new StringBuilder();
    own.forEach(
        (name, value) -> {
          int first = name.indexOf('.');
          int last = name.lastIndexOf('.');
          String subsection = first < last ? " " + quote(name.substring(first + 1, last)) : "";
          text.append("[" + name.substring(0, first) + subsection + "]\n");
          text.append(name.substring(last + 1) + " = " + quote(value) + "\n");
        });
    return text.toString();
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
  }
}
