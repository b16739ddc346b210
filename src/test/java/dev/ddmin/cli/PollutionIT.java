package dev.ddmin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the manual's recipes for a test that pollutes another. */
class PollutionIT extends Sandbox {
  @Test
  void withPytest() throws Exception {
    Files.copy(Tools.require("pytest-3"), work.resolve("pytest"));
    give(
        "test_shop.py",
        """
        import pytest
        cart = []
        @pytest.mark.parametrize("item", ["tea", "it's #1", "jam"])
        def test_add(item):
            if "#" in item: cart.append(item)
        def test_total(): assert not cart
        def test_later(): cart.append(0)
        """);
    String setUp = "export PATH=$WORK:$PATH PYTEST_DISABLE_PLUGIN_AUTOLOAD=1\n";
    assertThat(ok(setUp + recipe("pytest")).out())
        .isEqualTo(Shell.quote("test_shop.py::test_add[it's #1]") + "\n");
  }

  @Test
  void withJunit() throws Exception {
    give(
        "Tests.java",
        """
        import org.junit.jupiter.api.*;
        class TaxTest { @Test void t() {} }
        class VoucherTest { @Test void t() { TotalTest.discount = 5; } }
        class TotalTest { static int discount; @Test void t() { Assertions.assertEquals(0, discount); } }
        """);
    give("classes.txt", "TaxTest\nVoucherTest\nTotalTest\n");
    String jars =
        Stream.of(System.getProperty("java.class.path").split(":"))
            .filter(jar -> jar.matches(".*/(junit|opentest4j|apiguardian)[^/]*\\.jar"))
            .collect(joining(":"));
    String setUp =
        "export JAVA_TOOL_OPTIONS=-XX:TieredStopAtLevel=1 CLASSPATH=.:" + Shell.quote(jars);
    assertThat(ok(setUp + "\njavac Tests.java\n" + recipe("junit")).out())
        .isEqualTo("--select-class=VoucherTest\n");
  }

  private static String recipe(String word) throws IOException {
    return Stream.of(Files.readString(PROJECT.resolve("docs/recipes.md")).split("```(sh)?\n"))
        .filter(block -> block.startsWith("victim=") && block.contains(word))
        .findFirst()
        .orElseThrow();
  }
}
