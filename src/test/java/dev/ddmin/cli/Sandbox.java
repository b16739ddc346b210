package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the built {@code ddmin} from a shell, as a user does. After every test, the files given to
 * it must be untouched, and no process or scratch file may remain.
 */
abstract class Sandbox {
  static final Path PROJECT = Path.of("").toAbsolutePath();

  /** The lines 1 to 200. */
  static final String NUMBERS =
      IntStream.rangeClosed(1, 200).mapToObj(n -> n + "\n").collect(Collectors.joining());

  private static final int PATIENCE_SECONDS = 120;

  @TempDir Path root;
  Path work;
  private final Map<Path, String> given = new HashMap<>();
  private int started;

  /** Output has one char for each byte. */
  record Result(int status, String out, String err) {
    JsonObject json() {
      assertThat(out).hasLineCount(1);
      return JsonParser.parseString(out).getAsJsonObject();
    }
  }

  /** A shell that is still running. */
  record Job(Process process, Path out, Path err) {
    void signal(String name) throws Exception {
      new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid()).start().waitFor();
    }

    Result await() throws Exception {
      boolean ended = process.waitFor(PATIENCE_SECONDS, SECONDS);
      process.destroyForcibly();
      assertThat(ended).as("ended: %s", Files.readString(err, ISO_8859_1)).isTrue();
      return new Result(
          process.exitValue(),
          Files.readString(out, ISO_8859_1),
          Files.readString(err, ISO_8859_1));
    }
  }

  @BeforeEach
  void makeDirectories() throws IOException {
    given.clear();
    work = Files.createDirectory(root.resolve("work"));
    Files.createDirectory(root.resolve("tmp"));
  }

  @AfterEach
  void nothingIsChangedOrLeft() throws Exception {
    given.forEach((path, text) -> assertThat(path).usingCharset(ISO_8859_1).hasContent(text));
    awaitCleanUp();
    assertThat(root.resolve("tmp")).isEmptyDirectory();
    assertThat(work).isDirectoryNotContaining("glob:**/.ddmin-*");
  }

  /** Writes a file that must stay as it is. */
  Path give(String name, String content) throws IOException {
    Path path = Files.writeString(work.resolve(name), content, ISO_8859_1);
    given.put(path, content);
    return path;
  }

  String read(String name) throws IOException {
    return Files.readString(work.resolve(name), ISO_8859_1);
  }

  /** Runs shell code, in which {@code $WORK} is its directory. */
  Result sh(String code) throws Exception {
    return start(code).await();
  }

  /** Runs shell code that must succeed. */
  Result ok(String code) throws Exception {
    Result result = sh(code);
    assertThat(result.status).as(result.err).isZero();
    return result;
  }

  /** Runs shell code that must end with this status and no result, and returns its message. */
  String refused(int status, String code) throws Exception {
    Result result = sh(code);
    assertThat(result.status).as(result.err).isEqualTo(status);
    assertThat(result.out).isEmpty();
    assertThat(result.err).startsWith("ddmin: ").doesNotContain("\tat ", "Exception");
    return result.err;
  }

  Job start(String code) throws IOException {
    Path script = Files.writeString(root.resolve(++started + ".sh"), code);
    List<String> words = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) {
      // So that permissions bind root as they do anybody.
      words.addAll(List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search"));
    }
    // A build that runs in the background would pass its deafness to INT on.
    words.addAll(List.of("env", "--default-signal=INT", "sh", script.toString()));
    ProcessBuilder builder = new ProcessBuilder(words).directory(work.toFile());
    Map<String, String> environment = builder.environment();
    environment.put("PATH", PROJECT.resolve("target") + ":" + environment.get("PATH"));
    environment.put("WORK", work.toString());
    environment.put("TMPDIR", root.resolve("tmp").toString());
    environment.put("XDG_STATE_HOME", root.resolve("state").toString());
    environment.put("DDMIN_JAVA_OPTIONS", "-Xmx200m -XX:TieredStopAtLevel=1");
    Path out = root.resolve(started + ".out");
    Path err = root.resolve(started + ".err");
    builder.redirectInput(new File("/dev/null")).redirectOutput(out.toFile());
    return new Job(builder.redirectError(err.toFile()).start(), out, err);
  }

  /** The lines of a log that an oracle appends to. */
  List<String> lines(String name) throws IOException {
    return Files.exists(work.resolve(name)) ? read(name).lines().toList() : List.of();
  }

  void awaitCleanUp() throws Exception {
    await(() -> ProcessHandle.allProcesses().noneMatch(this::isOurs));
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < PATIENCE_SECONDS * 100 && !condition.call(); i++) {
      Thread.sleep(10);
    }
    assertThat(condition.call()).isTrue();
  }

  private boolean isOurs(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid(), "environ"), ISO_8859_1)
          .contains("WORK=" + work + "\0");
    } catch (IOException gone) {
      return false;
    }
  }
}
