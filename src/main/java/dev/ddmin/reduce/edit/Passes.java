package dev.ddmin.reduce.edit;

import static dev.ddmin.reduce.move.Pass.Trait.COLLECTS;
import static dev.ddmin.reduce.move.Pass.Trait.LATE;
import static dev.ddmin.reduce.move.Pass.Trait.MAY_GROW;
import static dev.ddmin.reduce.move.Pass.Trait.MOVES_TEXT;
import static dev.ddmin.reduce.move.Pass.Trait.ORDERED;
import static dev.ddmin.reduce.move.Pass.Trait.FIRST;
import static dev.ddmin.reduce.move.Pass.Trait.KEEPS_SYNTAX;
import static dev.ddmin.reduce.move.Pass.Trait.IGNORES_NAMES;


import dev.ddmin.input.Bytes;
import dev.ddmin.input.Edit;
import dev.ddmin.reduce.move.Pass;
import dev.ddmin.syntax.Language;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The passes by name, each with a guess at how often its moves work. */
public final class Passes {
  private static final List<Pass> GENERAL =
      List.of(
          Pass.ofText("noise", 0.97, Noise::moves, FIRST, ORDERED, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofText("garbage", 0.98, Lists::garbage, FIRST, ORDERED, KEEPS_SYNTAX, IGNORES_NAMES, COLLECTS),
          Pass.ofText("body", 0.7, Bodies::moves, KEEPS_SYNTAX),
          Pass.ofText("list", 0.6, Lists::elements, KEEPS_SYNTAX),
Pass.ofText("named", 0.1, Lists::named, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofText("nest", 0.9, Nests::moves, ORDERED, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofNodes("clear", 0.4, Lists::clear),
          Pass.ofNodes("stub", 0.4, Stubs::moves),
          Pass.ofNodes("hoist", 0.4, Hoists::moves),
          Pass.ofNodes("trim", 0.3, Trims::moves),
          Pass.ofNodes("rewrite", 0.3, Rewrites::moves, MOVES_TEXT),
          Pass.ofText("fold", 0.7, Constants::moves),
          Pass.ofDefinitions("undeclare", 0.3, Undeclare::moves),
          Pass.ofDefinitions("parameter", 0.5, Parameters::moves),
          new Pass("position", 0.5, Set.of(), Positions::moves),
          Pass.ofDefinitions("inline", 0.5, Inline::moves, MOVES_TEXT, MAY_GROW),
          new Pass("resolve", 0.4, Set.of(), Inline::singleUses),
          Pass.ofNodes("forward", 0.3, Assignments::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofNodes("callee", 0.1, Stubs::callees, MAY_GROW),
          Pass.ofDefinitions("call", 0.5, Calls::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("constructor", 0.3, Constructors::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("unknown", 0.2, Unknowns::moves, MAY_GROW),
          Pass.ofNodes("large", 0.15, Stubs::large),
          Pass.ofText("shortcut", 0.5, Shortcuts::moves, MAY_GROW, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofDefinitions("member", 0.3, Members::moves, MOVES_TEXT, MAY_GROW),
          Pass.ofDefinitions("base", 0.4, Bases::moves, MOVES_TEXT),
          Pass.ofText("namespace", 0.6, Namespaces::moves, MOVES_TEXT),
          new Pass("merge", 0.06, Set.of(), Merges::moves),
          Pass.ofText("rename", 0.9, Renames::declared, LATE, ORDERED, KEEPS_SYNTAX, IGNORES_NAMES),
          Pass.ofText("respell", 0.4, Renames::foreign, LATE, KEEPS_SYNTAX, IGNORES_NAMES),
          new Pass("literal", 0.4, Set.of(KEEPS_SYNTAX, IGNORES_NAMES), Literals::moves),
          new Pass("characters", 0.8, Set.of(ORDERED, KEEPS_SYNTAX, IGNORES_NAMES), Literals::characters));

  // Those that a language gets only if its table names them.
  private static final List<Pass> SPECIAL = List.of();

  private static final Map<String, Function<Bytes, Edit>> REPAIRS = Map.of();

  private Passes() {}

  /** It throws {@link IllegalArgumentException} if there is none of this name. */
  public static Pass named(String name) {
    return Stream.concat(GENERAL.stream(), SPECIAL.stream())
        .filter(pass -> pass.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no pass " + name));
  }

  /** The general passes, with what the language's table adds and drops. */
  public static List<Pass> of(Language language) {
    List<Pass> passes = new ArrayList<>(GENERAL);
    for (String name : language.passes()) {
      if (name.startsWith("-")) {
        passes.remove(named(name.substring(1)));
      } else {
        passes.add(named(name));
      }
    }
    return passes;
  }

  /** What makes an edited text of this language whole again. */
  public static Edit repair(Language language, Bytes edited) {
    return language
        .repair()
        .map(name -> Objects.requireNonNull(REPAIRS.get(name), name).apply(edited))
        .orElse(Edit.NONE);
  }
}
