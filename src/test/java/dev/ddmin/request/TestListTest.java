package dev.ddmin.request;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ddmin.message.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestListTest {
  private static final List<String> FILES =
      List.of("tests/test_a.py", "old/tests/test_a.py", "src/test/java/x/FooTest.java");

  @TempDir Path directory;

  @Test
  void aListIsReadAsItIsSaved() {
    assertThat(names("\uFEFFone\r\n\r\n  t[a b] \r\none\r#3".getBytes(UTF_8), "").keySet())
        .containsExactly("one", "t[a b]", "#3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          classname='tests.test_a.TestB' name='t[1.5]'   | pytest          | tests/test_a.py::TestB::t[1.5]
          classname='' name='tests.test_a'               | pytest          | tests/test_a.py
          classname='tests.test_a.TestB' name='t'        | python -m unittest | tests.test_a.TestB.t
          classname='x.FooTest$In' name='adds(int)[2]'   | ./run           | x.FooTest$In#adds
          classname='x.FooTest' name='adds()'            | ./gradlew test  | x.FooTest.adds
          classname='Sum' name='Adds' result='completed' | ./unit          | Sum.Adds
          classname='example.org/m' name='TestA/&lt;b'   | go test -run    | TestA/<b
          """)
  void aReportsTestIsNamedAsItsRunnerTakesIt(String attributes, String command, String name) {
    String xml = "<testsuites><testsuite><testcase " + attributes + "/></testsuite></testsuites>";

    assertThat(names(xml.getBytes(UTF_8), command)).containsOnlyKeys(name);
  }

  @Test
  void aDirectoryOfReportsGivesWhatRanAndWhatFailed() throws IOException {
    Files.writeString(
        directory.resolve("1.xml"),
        "<testsuite><testcase classname='A' name='t'><failure/></testcase>"
            + "<testcase name='off'><skipped/></testcase></testsuite>",
        UTF_16);
    Files.writeString(directory.resolve("2.xml"), "\uFEFF<testcase classname='B' name='t'/>\r\n");
    Files.writeString(directory.resolve("2.txt"), "a log");

    assertThat(
            TestList.read(List.of(directory.toString()), InputStream.nullInputStream())
                .names(FILES, ""))
        .containsExactly(entry("A.t", true), entry("B.t", false));
  }

  @Test
  void whatIsNoListIsRefusedWithItsCause() throws IOException {
    Path secret = Files.writeString(directory.resolve("secret"), "<testcase name='leak'/>");

    refused(" \n\n".getBytes(UTF_8), "names no test");
    refused("<testsuite/>".getBytes(UTF_8), "names no test");
    refused("one\n".getBytes(UTF_16), "not text in UTF-8");
    refused("<testsuite>\n<testcase name='a'/>".getBytes(UTF_8), "not well-formed XML, at line 2");
    refused("t\n".repeat(100_001).getBytes(UTF_8), "over the limit of 100,000 tests");
    refused(
        ("<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><a>&e;</a>").getBytes(UTF_8),
        "has a DOCTYPE");
    assertThatThrownBy(() -> TestList.read(List.of("no/list"), InputStream.nullInputStream()))
        .hasMessageContaining("cannot read no/list");
  }

  @Test
  void aNameGoesWhereTheCommandHasRoomForItAndNeverIntoCode() {
    assertThat(TestCommand.words(List.of("pytest", "-q"))).containsExactly("pytest", "-q", "{}");
    assertThat(TestCommand.words(List.of("mvn", "-Dtest={}"))).containsExactly("mvn", "-Dtest={}");
    assertThat(TestCommand.words(List.of("ctest", "^{}$")))
        .containsExactly("/bin/sh", "-c", "exec ctest '^'\"$1\"'$'", "sh", "{}");
    assertThat(TestCommand.words(List.of("sh", "-c", "find -exec x {} +", "{}.log", "{}")))
        .contains("exec sh -c 'find -exec x {} +' \"$1\".log \"$1\"");
    assertThatThrownBy(() -> TestCommand.words(List.of("sh", "-c", "./run {}")))
        .hasMessageContaining("as an argument");
  }

  private static void refused(byte[] content, String why) {
    assertThatThrownBy(() -> names(content, ""))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(why);
  }

  private static Map<String, Boolean> names(byte[] content, String command) {
    return TestList.read(List.of("-"), new ByteArrayInputStream(content)).names(FILES, command);
  }
}
