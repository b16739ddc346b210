package dev.ddmin.reduce.edit;

import static dev.ddmin.reduce.move.Pass.Trait.COLLECTS;
import static dev.ddmin.reduce.move.Pass.Trait.FIRST;
import static dev.ddmin.reduce.move.Pass.Trait.FROM_TABLE;
import static dev.ddmin.reduce.move.Pass.Trait.IGNORES_NAMES;
import static dev.ddmin.reduce.move.Pass.Trait.KEEPS_SYNTAX;
import static dev.ddmin.reduce.move.Pass.Trait.LAST;
import static dev.ddmin.reduce.move.Pass.Trait.LATE;
import static dev.ddmin.reduce.move.Pass.Trait.MAY_GROW;
import static dev.ddmin.reduce.move.Pass.Trait.MOVES_TEXT;
import static dev.ddmin.reduce.move.Pass.Trait.ORDERED;
import static dev.ddmin.reduce.move.Pass.Trait.RENAMES;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.llvm.Branches;
import dev.ddmin.reduce.llvm.Inlining;
import dev.ddmin.reduce.llvm.Instructions;
import dev.ddmin.reduce.llvm.Metadata;
import dev.ddmin.reduce.llvm.Operands;
import dev.ddmin.reduce.llvm.Repair;
import dev.ddmin.reduce.llvm.Signatures;
import dev.ddmin.reduce.llvm.Spellings;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.reduce.move.Source;
import dev.ddmin.reduce.smtlib.Symbols;
import dev.ddmin.reduce.smtlib.Terms;
import dev.ddmin.reduce.smtlib.Widths;
import dev.ddmin.syntax.Category;
import dev.ddmin.syntax.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The passes by name, each with a guess at how often its moves work. */
public final class Passes {
  private static final List<Pass> GENERAL =
      List.of(
          Pass.ofText("noise", 0.97, Noise::moves, FIRST, ORDERED, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofText(
              "garbage",
              0.98,
              Lists::garbage,
              FIRST,
              ORDERED,
              KEEPS_SYNTAX,
              IGNORES_NAMES,
              COLLECTS),
          Pass.ofText("body", 0.7, Bodies::moves, KEEPS_SYNTAX),
          new Pass("list", 0.6, Set.of(KEEPS_SYNTAX), Lists::elements),
          new Pass("named", 0.1, Set.of(KEEPS_SYNTAX, IGNORES_NAMES), Lists::named),
          Pass.ofText("nest", 0.9, Nests::moves, ORDERED, KEEPS_SYNTAX),
          Pass.ofNodes("stub", 0.4, Stubs::moves, KEEPS_SYNTAX),
          Pass.ofNodes("hoist", 0.4, Hoists::moves),
          Pass.ofNodes("trim", 0.3, Trims::moves),
          Pass.ofNodes("rewrite", 0.3, Rewrites::moves, MOVES_TEXT, FROM_TABLE),
          new Pass("fold", 0.7, Set.of(KEEPS_SYNTAX), Constants::moves),
          Pass.ofDefinitions("undeclare", 0.3, Undeclare::moves, KEEPS_SYNTAX),
          Pass.ofDefinitions("parameter", 0.5, Parameters::moves, KEEPS_SYNTAX),
          new Pass("position", 0.5, Set.of(KEEPS_SYNTAX), Positions::moves),
          new Pass("copies", 0.3, Set.of(IGNORES_NAMES), Copies::large),
          new Pass("short-copies", 0.3, Set.of(IGNORES_NAMES, LAST), Copies::small),
          Pass.ofDefinitions("inline", 0.5, Inline::moves, MOVES_TEXT, MAY_GROW),
          new Pass("resolve", 0.4, Set.of(KEEPS_SYNTAX), Inline::singleUses),
          Pass.ofNodes("forward", 0.3, Assignments::moves, KEEPS_SYNTAX, MOVES_TEXT, MAY_GROW),
          Pass.ofNodes("callee", 0.1, Stubs::callees, KEEPS_SYNTAX, MAY_GROW),
          Pass.ofDefinitions("call", 0.5, Calls::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("constructor", 0.3, Constructors::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("unknown", 0.2, Unknowns::moves, KEEPS_SYNTAX, MAY_GROW),
          Pass.ofNodes("large", 0.15, Stubs::large, KEEPS_SYNTAX),
          Pass.ofText("shortcut", 0.15, Shortcuts::moves, MAY_GROW, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofDefinitions("member", 0.3, Members::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("base", 0.4, Bases::moves, MOVES_TEXT),
          Pass.ofText("namespace", 0.6, Namespaces::moves, KEEPS_SYNTAX, MOVES_TEXT),
          Pass.ofText(
              "rename",
              0.9,
              Renames::declared,
              RENAMES,
              LATE,
              ORDERED,
              KEEPS_SYNTAX,
              IGNORES_NAMES),
          Pass.ofText("respell", 0.4, Renames::foreign, RENAMES, LATE, KEEPS_SYNTAX, IGNORES_NAMES),
          new Pass("literal", 0.4, Set.of(KEEPS_SYNTAX, IGNORES_NAMES), Literals::moves),
          new Pass(
              "characters",
              0.8,
              Set.of(ORDERED, KEEPS_SYNTAX, IGNORES_NAMES),
              Literals::characters));

  // Those that a language gets only if its table names them.
  private static final List<Pass> SPECIAL =
      List.of(
          Pass.ofText("column", 0.5, Columns::moves, KEEPS_SYNTAX, LAST),
          Pass.ofText("llvm-strip", 0.7, Metadata::all, FIRST, ORDERED, IGNORES_NAMES),
          new Pass("llvm-ornament", 0.6, Set.of(ORDERED, IGNORES_NAMES), Metadata::moves),
          Pass.ofText(
              "llvm-quoted", 0.97, Spellings::awkward, RENAMES, FIRST, ORDERED, IGNORES_NAMES),
          Pass.ofText("llvm-signature", 0.6, Signatures::moves, IGNORES_NAMES),
          Pass.ofText("llvm-branch", 0.5, Branches::moves, IGNORES_NAMES),
          new Pass("llvm-instruction", 0.7, Set.of(IGNORES_NAMES), Instructions::moves),
          Pass.ofText("llvm-inline", 0.5, Inlining::moves, IGNORES_NAMES, MOVES_TEXT),
          Pass.ofNodes("llvm-operand", 0.5, Operands::moves, IGNORES_NAMES),
          Pass.ofText("llvm-type", 0.3, Operands::types, IGNORES_NAMES),
          Pass.ofText("llvm-rename", 0.9, Spellings::all, RENAMES, LATE, ORDERED, IGNORES_NAMES),
          new Pass("smt-term", 0.3, Set.of(IGNORES_NAMES), Terms::moves),
          Pass.ofText("smt-inline", 0.9, Symbols::inline, IGNORES_NAMES, MOVES_TEXT, MAY_GROW),
          Pass.ofText("smt-symbol", 0.3, Symbols::guess, IGNORES_NAMES),
          Pass.ofText("smt-width", 0.25, Widths::moves, IGNORES_NAMES, MOVES_TEXT));

  private static final Map<String, BiFunction<Source, Bytes, Edit>> REPAIRS =
      Map.of("llvm", Repair::of);

  private Passes() {}

  /** It throws {@link IllegalArgumentException} if there is none of this name. */
  public static Pass named(String name) {
    return Stream.concat(GENERAL.stream(), SPECIAL.stream())
        .filter(pass -> pass.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no pass " + name));
  }

  /**
   * A text that was cut by its brackets alone, as a huge one is, gets the general passes. Columns
   * need no tree.
   */
  public static List<Pass> of(Source source) {
    boolean plain =
        source.tree().root().is(Category.UNPARSED) && source.language().tables().isEmpty();
    List<Pass> all = plain ? GENERAL : of(source.language());
    return all.stream().filter(pass -> !source.keepsNames() || !pass.has(RENAMES)).toList();
  }

  /** The general passes, with what the language's table adds and drops; {@code -*} drops all. */
  public static List<Pass> of(Language language) {
    List<Pass> passes = new ArrayList<>(GENERAL);
    for (String name : language.passes()) {
      if (name.equals("-*")) {
        passes.clear();
      } else if (name.startsWith("-")) {
        passes.remove(named(name.substring(1)));
      } else {
        passes.add(named(name));
      }
    }
    return passes;
  }

  /** What makes an edited text as whole again as its source was. */
  public static Edit repair(Source source, Bytes edited) {
    return source
        .language()
        .repair()
        .map(name -> Objects.requireNonNull(REPAIRS.get(name), name).apply(source, edited))
        .orElse(Edit.NONE);
  }
}
