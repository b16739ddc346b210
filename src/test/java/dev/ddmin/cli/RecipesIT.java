package dev.ddmin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ddmin.Tools;
import dev.ddmin.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Runs the manual's recipes, as they are printed there. */
class RecipesIT extends Sandbox {
  @Test
  void aPolluterWithPytest() throws Exception {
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
  void aPolluterWithJunit() throws Exception {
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
    assertThat(ok(setUp + "\njavac Tests.java\n" + recipe("ConsoleLauncher")).out())
        .isEqualTo("--select-class=VoucherTest\n");
  }

  @Test
  void wrongCodeStaysFreeOfUndefinedBehaviour() throws Exception {
    Tools.require("gcc");
    String program =
        """
        int printf(const char *, ...);
        int unused(int n) { return n; }
        volatile %s;
        int main(void) { printf("%%d\\n", %s); }
        """;
    Files.writeString(work.resolve("wrong.c"), program.formatted("int n = 40", "1 << n"));
    assertThat(refused(1, recipe("wrong.c"))).contains("--valid", "shift exponent");

    give("wrong.c", program.formatted("double zero", "__builtin_isnan(zero / zero) != 0"));
    ok(adding("-j1 --max-runs 16") + recipe("wrong.c"));

    assertThat(read("wrong.min.c")).doesNotContain("unused");
    String build = "gcc -Wall -Werror %s wrong.min.c && ./a.out";
    assertThat(ok(build.formatted("-O2 -ffast-math")).out())
        .isNotEqualTo(ok(build.formatted("")).out());
  }

  @Test
  void aSlowQueryKeepsTheBoundOfItsRecursion() throws Exception {
    Tools.require("sqlite3");
    String table = "sqlite3 %s 'create table t(n); insert into t values (%s)';";
    ok(table.formatted("small.db", "3") + table.formatted("big.db", "1e12"));
    give(
        "query.sql",
        """
        select 'first';
        with c(i) as (select n from t union all select i - 1 from c where i) select min(i) from c;
        """);

    ok(adding("-j1 --max-runs 20") + recipe("small.db"));

    assertThat(read("query.min.sql")).doesNotContain("first").contains("where");
    ok("sqlite3 -bail small.db <query.min.sql");
  }

  @Test
  void aCratesDependencyIsBuiltOnceAndTheCrateEachTime() throws Exception {
    Tools.require("cargo");
    ok("mkdir -p shop/src tax/src");
    String manifest = "[package]\nname = '%s'\nversion = '0.1.0'\nedition = '2021'\n";
    give("tax/Cargo.toml", manifest.formatted("tax"));
    give("tax/src/lib.rs", "pub const RATE: u8 = 7;\n");
    give(
        "shop/Cargo.toml",
        manifest.formatted("shop") + "[dependencies]\ntax.path = '" + work + "/tax'\n");
    give("shop/src/lib.rs", "mod sums;\npub fn unused() {}\n");
    give("shop/src/sums.rs", "#[test]\nfn total() { assert!(tax::RATE == 8); }\n");
    give("shop/README", "A shop.\n");
    give("rustc.sh", "#!/bin/sh\necho \"$3\" >>$WORK/built\nexec \"$@\"\n");

    ok(
        "chmod +x rustc.sh; export RUSTC_WRAPPER=$WORK/rustc.sh\n"
            + adding("--max-runs 20")
            + recipe("cargo"));

    assertThat(lines("built")).containsOnlyOnce("tax");
    assertThat(ok("cat $(find shop.min -type f)").out()).doesNotContain("unused", "A shop");
    assertThat(sh("cd shop.min; cargo test --offline --lib").out()).contains("RATE == 8");
  }

  @Test
  void aMavenProjectIsReducedOffline() throws Exception {
    Tools.require("mvn");
    ok("mkdir -p shop/src/test/java");
    // What this build has used is in the local repository.
    String own = Files.readString(PROJECT.resolve("pom.xml"));
    String plugins =
        Pattern.compile(
                "<artifactId>maven-(resources|compiler|surefire)-plugin</artifactId>\\s*<version>.*")
            .matcher(own)
            .results()
            .map(plugin -> "<plugin>" + plugin.group() + "</plugin>")
            .collect(joining());
    Path junit = Path.of(Test.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    give(
        "shop/pom.xml",
        """
        <project><modelVersion>4.0.0</modelVersion>
          <groupId>a</groupId><artifactId>shop</artifactId><version>1</version>
          <properties><maven.compiler.release>17</maven.compiler.release><forkCount>0</forkCount></properties>
          <dependencies><dependency>
            <groupId>org.junit.jupiter</groupId><artifactId>junit-jupiter</artifactId><version>%s</version>
          </dependency></dependencies>
          <build><plugins>%s</plugins></build>
        </project>
        """
            .formatted(Test.class.getPackage().getImplementationVersion(), plugins));
    give(
        "shop/src/test/java/TotalTest.java",
        "class TotalTest { @org.junit.jupiter.api.Test void t() { assert 1 > 2 : \"total\"; } }\n");
    give("shop/NOTES", "A shop.\n");
    String repository = junit.toString().replaceFirst("/org/junit/.*", "");
    String setUp =
        "export JAVA_TOOL_OPTIONS='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'"
            + " MAVEN_OPTS=-Dmaven.repo.local="
            + Shell.quote(repository)
            + "\n";

    String said = ok(setUp + adding("-j1 --max-runs 8") + recipe("mvn")).err();
    assertThat(said).contains("AssertionError: total");

    assertThat(ok("cd shop.min; find * -type f").out())
        .isEqualTo("pom.xml\nsrc/test/java/TotalTest.java\n");
  }

  /** Gives a recipe's ddmin more options: real tools are slow, so only a search's start is run. */
  private static String adding(String options) {
    return "ddmin() { command ddmin " + options + " \"$@\"; }\n";
  }

  private static String recipe(String word) throws IOException {
    return Pattern.compile("(?s)```sh\n(.*?)```")
        .matcher(Files.readString(PROJECT.resolve("docs/recipes.md")))
        .results()
        .map(block -> block.group(1))
        .filter(block -> block.contains(word))
        .findFirst()
        .orElseThrow();
  }
}
