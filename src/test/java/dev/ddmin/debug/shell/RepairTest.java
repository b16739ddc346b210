package dev.ddmin.debug.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.Test;

class RepairTest extends Sitting {
  private static final String APPEND =
      LIST
          + """
          static void append(Node **list, int key) {
            while (*list != NULL) // to the end \u00e9
              list = &(*list)->next;
            %s
          }
          int main(void) {
            Node *head = cons(1, NULL);
            append(&head, 2);
            append(&head, 3);
            return head->next->next->key;
          }
          """;

  private static String walk(String code) {
    return LIST
        + "static int length(Node *p) {\n  int count = 0;\n"
        + code
        + "  return count;\n}\nint main(void) {\n  Node *head = cons(5, cons(6, cons(7, NULL)));\n"
        + "  int n = length(head);\n  return n;\n}\n";
  }

  @Test
  void oneSpecAfterACallIsEnoughAndTheLayoutStays() throws IOException {
    String right = APPEND.formatted("*list = cons(key, NULL);  /* here */");
    for (UnaryOperator<String> saved :
        List.<UnaryOperator<String>>of(
            text -> text, text -> "\u00ef\u00bb\u00bf" + text.replace("\n", "\r\n"))) {
      open(saved.apply(right.replace("*list != NULL", "(*list)->next != NULL")));
      type("start; next 2; change head = n1; change n1.next = n2; spec");
      assertThat(type("repair")).contains("+  while (*list != NULL)");
      assertThat(type("continue")).contains("exit 3");
      assertThat(rewritten()).isEqualTo(saved.apply(right));
    }
  }

  @Test
  void aCrashIsRepairedWithoutASpecOrSkipped() throws IOException {
    open(
        LIST
            + """
            int main(void) {
              Node *one = cons(1, NULL);
              one->next->key = 4;
              return one->key;
            }
            """);
    assertThat(type("run")).contains("crashed with SIGSEGV", "line 10", "[n1 key=1]");
    assertThat(type("change n1.next = n1; continue")).contains("exit 4");
    assertThat(type("run; next; change n1.key = 4; repair")).contains("+  one->key = 4;");
    assertThat(type("forget; reject; run; repair"))
        .contains("+  if (one->next != NULL) one->next->key = 4;");
  }

  @Test
  void anEndlessLoopIsStoppedAndGetsItsMissingStep() throws IOException {
    open(walk("  while (p)\n    count++;\n"));
    assertThat(type("run")).contains("may loop for ever");
    assertThat(type("leave; finish; change n = 3; spec; repair; continue")).contains("exit 3");
    assertThat(rewritten())
        .containsPattern("  while \\(p\\) \\{\n(    (count\\+\\+|p = p->next);\n){2}  }\n");
  }

  @Test
  void endlessRecursionIsStoppedAndRepaired() throws IOException {
    open(walk("  if (p != NULL) count = 1 + length(p);\n"));
    assertThat(type("run")).contains("may recurse for ever", "more calls");
    assertThat(type("repair; delete; continue")).contains("Repaired", "ended");
  }

  @Test
  void rejectFindsAnotherRepairAndGuardsComeFirst() throws IOException {
    open(walk("  for (; p->next; p = p->next) count += 1;\n"));
    assertThat(type("start; next 2; change n = 3; spec; repair"))
        .contains("+  for (; p; p = p->next)", "n = 3");
    Set<String> offered = new HashSet<>(Set.of(rewritten()));
    for (int i = 0; i < 2; i++) {
      assertThat(type("reject")).contains("taken back", "Repaired", "n = 3");
      assertThat(offered.add(rewritten())).isTrue();
    }
  }

  @Test
  void contradictorySpecsAreNamedAndAnImpossibleOneIsRefused() throws IOException {
    open("int main(void) {\n  int a = 1;\n  a = a;\n  return a;\n}\n");
    assertThat(type("start; next; spec; change a = 2; spec"))
        .contains("contradicts spec 1", "a was 1, and is now 2");
    assertThat(type("next; change a = 987654; spec; repair"))
        .contains("error: no repair of up to 5 changes", "2 at line 3, 3 at line 4");
    assertThat(type("forget 3; repair; continue")).contains("+  int a = 2;", "exit 2");
  }

  @Test
  void aUseAfterFreeShowsAndARemovedStatementLeavesNoLine() throws IOException {
    String right =
        LIST
            + """
            int main(void) {
              Node *head = cons(1, cons(2, NULL)), *old = head;
              head = head->next;
            %s  free(old);
              return head->key;
            }
            """;
    open(right.formatted("  old = old->next;\n"));
    assertThat(type("break 13; run")).contains("head = n1(freed)");
    assertThat(type("change old = n2; change head = n1; repair; continue")).contains("exit 2");
    assertThat(rewritten()).doesNotContain("old = old->next");
  }

  @Test
  void aNodeThatWasLostBetweenTwoStopsHasItsFields() throws IOException {
    open(walk("  p->next = NULL;\n"));
    assertThat(type("break 16; run")).contains("unreachable: [n2 key=6] -next-> [n1 key=7]");
    assertThat(type("change n2.next = NULL; change n3.next = n2; repair; rewrite " + file))
        .contains("+  p->next->next = NULL;", "is the source file");
    assertThat(type("draw " + work.resolve("list"))).contains("usage: draw [FILE.svg]");
    assertThat(work.resolve("list")).doesNotExist();
  }

  @Test
  void theLinksOfAListFromQueueMacrosAreFollowed() throws IOException {
    open(
        """
        #include <stdlib.h>
        #include <sys/queue.h>
        struct item { int key; SLIST_ENTRY(item) link; };
        SLIST_HEAD(list, item);
        typedef struct { int count; } *Counter;
        int main(void) {
          struct list all = SLIST_HEAD_INITIALIZER(all);
          struct item *one = calloc(1, sizeof *one), *two = calloc(1, sizeof *two);
          SLIST_INSERT_HEAD(&all, one, link);
          SLIST_FOREACH(one, &all, link) { SLIST_FOREACH(one, &all, link) { break; } break; }
          one->link.sle_next = one;
          Counter counter = calloc(1, sizeof *counter);
          return 0;
        }
        """);
    assertThat(type("break 13; run; change n1.link.sle_next = n2; repair"))
        .contains("count=0]", "+  one->link.sle_next = two;");
  }

  @Test
  void macrosHeadersStringsAndJumpsDoNotStandInTheWay() throws IOException {
    Files.writeString(
        work.resolve("item.h"), IOUtils.resourceToString("/dev/ddmin/debug/item.h", UTF_8));
    String text = IOUtils.resourceToString("/dev/ddmin/debug/queue.c", UTF_8);
    open(text);
    assertThat(type("break 65; run"))
        .contains(
            "Cannot step through or repair show, from line 24",
            "| ann cy",
            "tag=\"bob\" weight=3.0");
    type("break 63; run; change n1.next = n2; change n2.next = n3; change q.tail = n3; spec");
    assertThat(type("repair; continue")).contains("| ann bob cy \n| 1\n");
    assertThat(rewritten()).isEqualTo(text.replace("q->tail = q->head;", "q->tail = it;"));
  }
}
