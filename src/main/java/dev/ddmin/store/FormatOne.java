package dev.ddmin.store;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.sun.jna.Platform;
import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Cache;
import dev.ddmin.engine.Digest;
import dev.ddmin.engine.Verdict;
import dev.ddmin.process.Runner;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Migrates the journals of ddmin 0.1.0. It named them by hashes of text that its classes and
 * messages happened to give. That text is rebuilt here, and no letter of it may change.
 */
final class FormatOne {
  private static final String HEADER = "ddmin journal 1\n";
  private static final Pattern RECORD =
      Pattern.compile("(?m)^([0-9a-f]{32}) (\\d{1,18}) (FAIL|PASS|UNRESOLVED) (\\d{1,15})\n");
  private static final String LINUX_SIGNALS =
      "HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP"
          + " TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS";
  private static final String BSD_SIGNALS =
      "HUP INT QUIT ILL TRAP ABRT EMT FPE KILL BUS SEGV SYS PIPE ALRM TERM URG STOP TSTP CONT CHLD"
          + " TTIN TTOU IO XCPU XFSZ VTALRM PROF WINCH INFO USR1 USR2";

  // The settings that are not yet in the text.
  private final Map<String, List<String>> left;

  private FormatOne(Identity identity) {
    left = new TreeMap<>(identity.settings().values());
  }

  /** The key that this search had. */
  static Journal.Key key(Identity identity) {
    return new Journal.Key(
        Digest.of(identity.command() + " " + identity.place()),
        identity.input(),
        Digest.of(new FormatOne(identity).options(identity.command())),
        Digest.of(identity.files().stream().map(FormatOne::file).collect(joining())));
  }

  /** Moves the runs of this search, if it has such a journal, into one of the present format. */
  static void migrate(Path directory, Identity identity) throws IOException {
    Path path = directory.resolve(key(identity).fileName());
    if (!Files.isRegularFile(path)) {
      return;
    }
    try (RandomAccessFile old = Journal.lock(path)) {
      byte[] content = new byte[Math.toIntExact(old.length())];
      old.readFully(content);
      String text = new String(content, US_ASCII);
      if (text.startsWith(HEADER)) {
        try (Journal journal = Journal.open(directory, identity.key())) {
          journal.adopt(RECORD.matcher(text).results().map(FormatOne::run).toList());
        }
      }
      Files.deleteIfExists(path);
    }
  }

  private static Cache.Run run(MatchResult line) {
    return new Cache.Run(
        new Digest(line.group(1), Long.parseLong(line.group(2))),
        new Verdict(
            Outcome.valueOf(line.group(3)), Duration.ofMillis(Long.parseLong(line.group(4)))));
  }

  private static String file(Identity.OracleFile file) {
    return file.hash()
        .filter(any -> file.size() <= Identity.LARGEST_HASHED)
        .map(hash -> digest(List.of(hash, Long.toString(file.size()))))
        .orElseGet(() -> file.size() + " " + FileTime.from(file.modified()));
  }

  private String options(String command) {
    String text = one("name").orElse("") + oracle() + own(command);
    // A search with a later option is none that 0.1.0 can have begun.
    return text + String.join("", left.keySet());
  }

  private String oracle() {
    return list(
        List.of(
            one("oracle").orElse("null"),
            list(take("program")),
            failure(),
            one("valid").orElse("null"),
            one("setup").orElse("null"),
            one("timeout").map(n -> Duration.ofNanos(Long.parseLong(n)).toString()).orElse("null"),
            "Size[bytes=" + one("memory-limit").orElse("0") + "]",
            list(take("with")),
            one("cwd").orElse("null"),
            one("flaky").orElse("false")));
  }

  private String failure() {
    List<String> parts = new ArrayList<>();
    one("signal").ifPresent(number -> parts.add(signal(Integer.parseInt(number))));
    one("hangs").ifPresent(given -> parts.add("killed at the time limit"));
    one("exit-code").ifPresent(status -> parts.add("exit " + status));
    take("match").forEach(pattern -> parts.add("output that matches " + pattern));
    one("differs-from").ifPresent(other -> parts.add("exit 0, and other output than: " + other));
    take("no-match").forEach(pattern -> parts.add("no output that matches " + pattern));
    return String.join(", ", parts);
  }

  private static String signal(int number) {
    if (!Runner.isolatesCommands()) {
      return "exit " + (128 + number);
    }
    List<String> names = List.of((Platform.isLinux() ? LINUX_SIGNALS : BSD_SIGNALS).split(" "));
    return number <= names.size() ? "SIG" + names.get(number - 1) : "signal " + number;
  }

  private String own(String command) {
    // Both isolate and bisect --isolate search between trees.
    if (left.containsKey("passing-tree")) {
      List<String> by = take("by");
      return (by.isEmpty() ? "[line]" : list(by)) + " " + digest(take("passing-tree"));
    }
    return switch (command) {
      case "reduce" -> strategy();
      case "isolate" -> list(take("by")) + " " + digest(take("passing"));
      case "bisect" ->
          list(
              List.of(
                  one("good").orElse("null"),
                  decimal("confidence").orElse("0.999"),
                  decimal("flake-rate").orElse("null"),
                  one("first-parent").orElse("false")));
      default -> "";
    };
  }

  private String strategy() {
    return "Strategy"
        + list(
            List.of(
                "algorithm=" + one("algorithm").orElse("auto").toUpperCase(Locale.ROOT),
                "by=" + list(take("by")),
                "language=Optional" + one("language").map(l -> "[" + l + "]").orElse(".empty"),
                "format=" + one("no-format").isEmpty(),
                "keepNames=" + one("keep-names").isPresent(),
                "keepSyntax=" + one("keep-syntax").isPresent(),
                "keep=" + list(take("keep"))));
  }

  private static String digest(List<String> hashAndSize) {
    return "Digest[hash=" + String.join(", size=", hashAndSize) + "]";
  }

  private static String list(List<String> items) {
    return "[" + String.join(", ", items) + "]";
  }

  private Optional<String> decimal(String name) {
    return one(name).map(hexadecimal -> Double.toString(Double.parseDouble(hexadecimal)));
  }

  private Optional<String> one(String name) {
    return take(name).stream().findFirst();
  }

  private List<String> take(String name) {
    return Objects.requireNonNullElse(left.remove(name), List.of());
  }
}
