package dev.ddmin.debug.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class SteppingTest extends Sitting {
  private static final String WALK =
      LIST
          + """
          static int sum(Node *list) {
            int total = 0;
            for (Node *p = list; p; p = p->next)
              if (p->key > 1) total += p->key;
            return total;
          }
          int main(void) {
            Node *head = cons(1, cons(2, NULL));
            int total = sum(head);
            printf("%d\\n", total);
            return 3;
          }
          """;

  @Test
  void itStepsByLinesAndMarksWhatChanged() throws IOException {
    open(WALK);
    assertThat(type("next")).contains("error: the program is not running");
    assertThat(type("start; next"))
        .endsWith("main:  head = n2\n  [n2* key=1] -next-> [n1* key=2] -next-> NULL\n");
    assertThat(type("step; n; n"))
        .contains("sum, line 9", "line 10", "line 11: if (p->key > 1) total += p->key;   (false)");
    assertThat(type("flip; next")).contains("(at total += p->key;)", "total = 1*");
    assertThat(type("leave")).startsWith("sum, line 12: return total;");
    assertThat(type("next; next")).contains("sum, line 13: }", "main, line 17");
    assertThat(type("continue")).isEqualTo("| 1\nThe program has ended (exit 3).\n");
    assertThat(type("break sum; run; print list->next->key; finish"))
        .contains("Breakpoint.", "list->next->key = 2", "total = 2");
  }

  @Test
  void aChangeIsTakenInManySpellingsAndReachesTheProgram() throws IOException {
    open(WALK);
    type("start; next");
    assertThat(
            type(
                "change n2.next=null; change n2->next n1; set head->next->key = 0x10; CHANGE"
                    + " (*head).key = 5;"))
        .doesNotContain("error")
        .contains("-next->* NULL", "unreachable: [n1 key=2]");
    assertThat(type("continue")).contains("| 21");
  }

  @Test
  void eachSlipGetsItsMessageAndTheShellGoesOn() throws IOException {
    open(WALK);
    type("start; next");
    Map.ofEntries(
            Map.entry("change n9.next = n1", "there is no node n9: the last is n2"),
            Map.entry("change head = n9", "there is no node n9"),
            Map.entry("change n1.nxt = n1", "n1 has no field nxt. It has key, next"),
            Map.entry("change tail = n1", "there is no variable tail. In scope: head"),
            Map.entry("change n1.key = n2", "is an integer"),
            Map.entry("change n1.key = 99999999999", "does not fit"),
            Map.entry("change head = 7", "a pointer takes a node"),
            Map.entry("change n1.next->key = 1", "n1.next is NULL"),
            Map.entry("change", "usage: change TARGET = VALUE"),
            Map.entry("frobnicate", "there is no command frobnicate"),
            Map.entry("break 99", "there is no statement"),
            Map.entry("flip", "has no condition"),
            Map.entry("enter", "no loop lies ahead"),
            Map.entry("leave", "in no loop"),
            Map.entry("repair", "nothing says yet what is wrong"),
            Map.entry("reject", "no repair to reject"),
            Map.entry("rewrite " + file, "is the source file"),
            Map.entry("draw " + work.resolve("no/a.svg"), "no such file or directory"))
        .forEach(
            (command, message) ->
                assertThat(type(command)).as(command).startsWith("error: ").contains(message));
    assertThat(file).hasContent(WALK);
    assertThat(type("continue")).contains("| 2");
  }

  @Test
  void aProgramThatDoesNotCompileIsReadAgain() throws IOException {
    open("int main(void) { return SIZE + x; }\n", "-DSIZE=4");
    assertThat(type("next")).contains("a.c does not compile", "a.c:1:", "'start' starts it");
    Files.writeString(file, "int main(void) { return SIZE; }\n");
    assertThat(type("run")).contains("exit 4");
  }

  @Test
  void standardInputIsEmptyUnlessAFileIsGiven() throws IOException {
    open(
        "#include <stdio.h>\n"
            + "int main(void) {\n"
            + "  int n = 1;\n"
            + "  scanf(\"%d\", &n);\n"
            + "  return n;\n"
            + "}\n");
    assertThat(type("start; next 2"))
        .contains("opaque code in line 4", "reads standard input", "n = 1");
    assertThat(type("run < " + Files.writeString(work.resolve("in put"), "7"))).contains("exit 7");
  }

  @Test
  void aTreeIsDrawnAsOneAndTextStaysTextInSvg() throws Exception {
    open(
        """
        #include <stdlib.h>
        struct t { const char *key; struct t *left, *right, *parent; };
        int main(void) {
          struct t *root = calloc(1, sizeof *root);
          root->key = "<&>"; root->right = calloc(1, sizeof *root); root->right->parent = root;
          return 0;
        }
        """);
    assertThat(type("start; next 2"))
        .endsWith(
            """
              [n1* key="<&>" parent=NULL]
               |-left-> NULL
               `-right-> [n2* key=NULL parent=n1]
            """);
    type("draw " + work.resolve("a.svg"));
    Element svg =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(work.resolve("a.svg").toFile())
            .getDocumentElement();
    assertThat(svg.getTextContent()).contains("key \"<&>\"", "right n2", "root");
    assertThat(svg.getElementsByTagName("rect").getLength()).isEqualTo(3);
  }
}
