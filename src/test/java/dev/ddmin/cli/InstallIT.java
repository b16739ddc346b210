package dev.ddmin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/** The executable alone is the whole product. */
class InstallIT extends Sandbox {
  private static final File EXECUTABLE = PROJECT.resolve("target/ddmin").toFile();

  @Test
  void runsFromAnywhereThroughALinkWithAReadOnlyHome() throws Exception {
    give("bug.c", "int f(void) { return 42; }\n");
    Result result =
        ok(
            """
            mkdir 'a b' && mkdir -m 555 home
            cp "$(command -v ddmin)" 'a b' && ln -s 'a b/ddmin' link
            unset XDG_STATE_HOME XDG_CACHE_HOME
            # Java has '?' for the home of a user with no account.
            export HOME=$WORK/home DDMIN_JAVA_OPTIONS="$DDMIN_JAVA_OPTIONS -Duser.home=?"
            ./link -o - --oracle 'grep -q 42 bug.c' bug.c
            """);
    assertThat(result.out()).isEqualToIgnoringWhitespace("42");
    assertThat(result.err()).contains("without a journal").doesNotContain("did not load");
    assertThat(work.toFile().list()).containsExactlyInAnyOrder("bug.c", "a b", "home", "link");
  }

  @Test
  void saysOnceThatNativeLibrariesDoNotLoadAndCarriesOn() throws Exception {
    Files.createDirectory(work.resolve("in"));
    give("in/a.c", "int f(void) { return 42; }\n");
    give("in/b.py", "def f():\n    return 43\n");
    // No library can be unpacked within this limit on the size of files.
    Result result =
        ok("ulimit -f 64; ddmin -o out --oracle 'grep -q 42 a.c && grep -q 43 b.py' in");
    assertThat(read("out/a.c") + read("out/b.py")).isEqualToIgnoringWhitespace("4243");
    assertThat(result.err())
        .containsOnlyOnce("the native library did not load")
        .containsOnlyOnce("a grammar did not load");
    assertThat(result.err().lines()).allMatch(line -> line.startsWith("ddmin: "));
  }

  @Test
  void takesJavaFromJavaHomeOrElsePathAndFromNowhereElse() throws Exception {
    String message =
        refused(3, "ddmin=$(command -v ddmin); unset JAVA_HOME; PATH=$WORK \"$ddmin\" --version");
    assertThat(message).isEqualTo("ddmin: needs Java 17 or newer, on PATH or in JAVA_HOME\n");
    String fake = "mkdir bin; echo 'echo chosen' >bin/java; chmod +x bin/java; ";
    assertThat(ok(fake + "JAVA_HOME=$WORK ddmin").out()).isEqualTo("chosen\n");
    assertThat(ok("JAVA_HOME= PATH=$WORK/bin:$PATH ddmin").out()).isEqualTo("chosen\n");
  }

  @Test
  void java8CanLoadTheClassThatTurnsItAway() throws Exception {
    try (JarFile jar = new JarFile(EXECUTABLE)) {
      String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
      DataInputStream in =
          new DataInputStream(jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class")));
      in.skipNBytes(6);
      assertThat(in.readUnsignedShort()).as("the class file's version").isEqualTo(52);
    }
  }

  @Test
  void itsNoticesNameExactlyWhatItBundles() throws Exception {
    try (ZipFile executable = new ZipFile(EXECUTABLE)) {
      List<String> bundled = new ArrayList<>();
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
        Path jar = Path.of(entry).toAbsolutePath();
        if (entry.endsWith(".jar") && !jar.startsWith(PROJECT.resolve("target"))) {
          try (ZipFile library = new ZipFile(entry)) {
            if (library.stream()
                .map(ZipEntry::getName)
                .anyMatch(name -> name.endsWith(".class") && executable.getEntry(name) != null)) {
              // Maven keeps it as ARTIFACT/VERSION/FILE.
              bundled.add("* " + jar.getParent().getParent().getFileName());
            }
          }
        }
      }
      assertThat(text(executable, "META-INF/NOTICE").lines().filter(line -> line.startsWith("* ")))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(bundled);
      assertThat(text(executable, "META-INF/LICENSE"))
          .isEqualTo(Files.readString(PROJECT.resolve("LICENSE")));
    }
  }

  private static String text(ZipFile zip, String name) throws Exception {
    return new String(zip.getInputStream(zip.getEntry(name)).readAllBytes(), UTF_8);
  }
}
