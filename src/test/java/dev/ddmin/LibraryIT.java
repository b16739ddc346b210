package dev.ddmin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plain jar as its users get it: without the optional dependencies, in a loader of its own. */
class LibraryIT {
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String OPTIONAL = "picocli|jna|gson";

  @Test
  void theExampleReportsTwoNumbers(@TempDir Path classes) throws Exception {
    String source = "examples/junit/src/test/java/SortTest.java";
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", "-cp", CLASS_PATH, "-d", classes + "", source))
        .isZero();
    try (URLClassLoader loader = loaderWithout(OPTIONAL, classes.toString())) {
      Constructor<?> example = loader.loadClass("SortTest").getDeclaredConstructor();
      Method test = example.getDeclaringClass().getDeclaredMethod("sortsRandomNumbers");
      example.setAccessible(true);
      test.setAccessible(true);
      assertThatThrownBy(() -> test.invoke(example.newInstance()))
          .cause()
          .hasMessageMatching("expected: <\\[(-\\d+), (\\d+)]> but was: <\\[\\2, \\1]>");
    }
  }

  @Test
  void grammarsAreFoundOffTheClassPath() throws Exception {
    System.setProperty("java.class.path", "nowhere");
    try {
      assertThat(warningsOfReducingTwiceWithout(OPTIONAL)).isEmpty();
    } finally {
      System.setProperty("java.class.path", CLASS_PATH);
    }
  }

  @Test
  void withoutGrammarsItWarnsOnceAndCarriesOn() throws Exception {
    assertThat(warningsOfReducingTwiceWithout(OPTIONAL + "|tree-sitter.*"))
        .containsExactly("a grammar did not load: going by brackets and indentation alone");
  }

  private static List<String> warningsOfReducingTwiceWithout(String artifacts) throws Exception {
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.ddmin");
    logger.setFilter(entry -> !warnings.add(entry.getMessage()));
    try (URLClassLoader loader = loaderWithout(artifacts)) {
      Class<?> oracle = loader.loadClass("dev.ddmin.core.Oracle");
      Class<?> outcome = loader.loadClass("dev.ddmin.core.Outcome");
      Object grep =
          Proxy.newProxyInstance(
              loader,
              new Class<?>[] {oracle},
              (self, test, arguments) -> {
                boolean fails = new String((byte[]) arguments[0], UTF_8).contains("42");
                return outcome.getField(fails ? "FAIL" : "PASS").get(null);
              });
      Method reduce =
          loader
              .loadClass("dev.ddmin.Ddmin")
              .getMethod("reduce", String.class, byte[].class, oracle);
      for (String name : List.of("bug.c", "Bug.java")) {
        byte[] input = "int f() { return 42; }\n".getBytes(UTF_8);
        assertThat((byte[]) reduce.invoke(null, name, input, grep))
            .asString(UTF_8)
            .isEqualToIgnoringWhitespace("42");
      }
    } finally {
      logger.setFilter(null);
    }
    return warnings;
  }

  private static URLClassLoader loaderWithout(String artifacts, String... more) throws Exception {
    List<URL> urls = new ArrayList<>();
    for (String entry :
        Stream.concat(Stream.of(CLASS_PATH.split(File.pathSeparator)), Stream.of(more)).toList()) {
      File file = new File(entry);
      if (!file.getName().matches("(" + artifacts + ")-.*")) {
        urls.add(file.toURI().toURL());
      }
    }
    return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }
}
