package dev.ddmin.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Finds the types, values and attributes in a row of LLVM's tokens and closed brackets. */
final class LlvmOperands {
  private static final Set<String> TYPES =
      words(
          """
          void ptr label token half bfloat float double fp128 x86_fp80 ppc_fp128 x86_mmx x86_amx\
          """);
  private static final Set<String> CONSTANTS =
      words("true false null none undef poison zeroinitializer");
  // Their second operand has no type of its own.
  private static final Set<String> BINARY =
      words(
          """
          add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem icmp
          fcmp\
          """);
  private static final Set<String> OTHER_EXPRESSIONS =
      words(
          """
          getelementptr bitcast inttoptr ptrtoint addrspacecast trunc zext sext select splat
          blockaddress\
          """);
  private static final Set<String> ATTRIBUTES =
      words(
          """
          private internal linkonce linkonce_odr weak weak_odr common available_externally hidden
          protected dso_local dso_preemptable unnamed_addr local_unnamed_addr thread_local comdat
          section align fastcc coldcc tail musttail notail volatile inbounds nsw nuw nusw exact nneg
          disjoint samesign fast nnan ninf nsz arcp contract afn reassoc noundef nonnull noalias
          nocapture captures nofree readonly readnone writeonly writable signext zeroext inreg
          returned immarg byval sret dereferenceable dereferenceable_or_null range initializes
          nofpclass dead_on_unwind nounwind noinline optnone uwtable norecurse nosync willreturn
          mustprogress noreturn nocallback argmemonly inaccessiblememonly speculatable alwaysinline
          inlinehint optsize minsize cold builtin nobuiltin allocsize memory ssp sspstrong
          sideeffect distinct\
          """);

  private final String text;
  private final List<Node> row;
  private int at;

  private LlvmOperands(String text, List<Node> row) {
    this.text = text;
    this.row = row;
  }

  /** With {@code typed}, the row starts with a value whose type stands elsewhere. */
  static List<Node> fold(String text, List<Node> row, boolean typed) {
    return new LlvmOperands(text, row).fold(typed);
  }

  static Node renamed(Node leaf, String kind, String field) {
    Node node = new Node(kind, true, leaf.start(), leaf.end(), leaf.children());
    node.field = field;
    return node;
  }

  static Set<String> words(String all) {
    return Set.of(all.split("\\s+"));
  }

  private List<Node> fold(boolean startsTyped) {
    List<Node> folded = new ArrayList<>();
    boolean binary = BINARY.contains(word(0));
    boolean typed = startsTyped;
    boolean label = false;
    while (at < row.size()) {
      int start = at;
      if (skipAttribute()) {
        folded.add(Node.over("attribute", row.subList(start, at)));
      } else if (typed && skipValue()) {
        folded.add(value(row.subList(start, at), label));
        typed = false;
        label = false;
      } else if (skipType()) {
        folded.add(Node.over("type", row.subList(start, at)));
        typed = true;
        label = word(start).equals("label");
      } else {
        typed = (binary && is(at, ",")) || word(at).equals("within") || word(at).equals("from");
        folded.add(row.get(at++));
      }
    }
    return folded;
  }

  private static Node value(List<Node> parts, boolean label) {
    Node first = parts.get(0);
    if (first.kind().equals("type_name")) {
      return label ? renamed(first, "target", "") : renamed(first, "local", "value");
    }
    Node value = parts.size() == 1 ? first : Node.over("constant", parts);
    value.field = "value";
    return value;
  }

  /** The comma in front belongs to an attribute that stands last, as in {@code , align 4}. */
  private boolean skipAttribute() {
    int first = is(at, ",") ? at + 1 : at;
    String word = word(first);
    if (ATTRIBUTES.contains(word)) {
      boolean argument = is(first + 1, "parens") || word.equals("align") || word.equals("section");
      at = Math.min(row.size(), first + (argument ? 2 : 1));
    } else if (is(first, "metadata") && is(first + 1, "metadata")) {
      at = first + 2;
    } else if (is(at, "string") && is(at + 1, "=") && is(at + 2, "string")) {
      at += 3;
    } else if (is(at, "attribute_group") && !is(at + 1, "parens")) {
      at++;
    } else {
      return false;
    }
    return true;
  }

  private boolean skipValue() {
    if (BINARY.contains(word(at)) || OTHER_EXPRESSIONS.contains(word(at))) {
      do {
        at++;
      } while (is(at, "word"));
      at += is(at, "parens") ? 1 : 0;
      return true;
    }
    boolean found =
        switch (row.get(at).kind()) {
          case "type_name", "global", "number", "string", "brackets", "braces", "angles" -> true;
          default -> CONSTANTS.contains(word(at));
        };
    at += found ? 1 : 0;
    return found;
  }

  private boolean skipType() {
    String word = word(at);
    boolean found =
        switch (row.get(at).kind()) {
          case "type_name", "array", "angles" -> true;
          case "braces" -> at == 0 || !is(at - 1, "!");
          default ->
              TYPES.contains(word)
                  || (word.length() > 1
                      && word.charAt(0) == 'i'
                      && Character.isDigit(word.charAt(1)));
        };
    if (found) {
      do {
        at++;
      } while (is(at, "*") || is(at, "parens") || word(at).equals("addrspace"));
    }
    return found;
  }

  private boolean is(int index, String kind) {
    return index < row.size() && row.get(index).kind().equals(kind);
  }

  private String word(int index) {
    return is(index, "word") ? text.substring(row.get(index).start(), row.get(index).end()) : "";
  }
}
