package dev.ddmin.syntax;

import java.util.Locale;

/**
 * What a node can be, whatever its grammar calls it. Each is a key of the languages' tables, whose
 * value selects the nodes.
 */
public enum Category {
  // Lists.
  /** Its children are statements. */
  SEQUENCE,
  /** A sequence that holds declarations only. */
  NOCODE,
  /** Never an element of a list. */
  FIXED,
  /** An element of its parent, although no comma or bracket says so. */
  ITEM,
  /** Brackets around one thing, which is no list. */
  GROUP,
  /** Its children take its place in the tree. */
  SPLICE,
  /** What is split by brackets alone, such as a macro's body. */
  OPAQUE,
  /** A list that takes the element around it along when its last element goes. */
  NONEMPTY,
  /** A list whose elements pair with those of a sibling, as in {@code a, b = 1, 2}. */
  PARALLEL,
  /** A sequence that may be empty, although the language has a filler. */
  UNFILLED,

  // Tokens.
  COMMA,
  TERMINATOR,
  BRACKET,
  /** It stands between an owner and the name of a member. */
  SELECTOR,
  /** It marks a pack of parameters, or spreads one. */
  ELLIPSIS,
  /** It opens an index. */
  INDEX,
  /** It changes what stands before it. */
  ASSIGN,
  /** A word that is no name. */
  KEYWORD,
  COMMENT,
  /** What seldom matters and is there in bulk: attributes, annotations, documentation. */
  NOISE,
  /** The text of a string, without its quotes. */
  CONTENT,

  // Names.
  /** A word that declares a name. */
  DECLARES,
  /** A word that is assigned to, which declares it at the top unless something else declares it. */
  GLOBAL,
  /** A declaring word that is only a use unless a body follows, as in {@code struct s *p}. */
  MENTION,
  /** A declaring word whose statement is not there for its sake, such as a loop's variable. */
  BINDS,
  /** A declaring word whose name holds in the whole function. */
  HOISTED,
  /** A use of the class that a definition outside the class belongs to. */
  OWNER,
  /** It wraps a name and still refers to it, as {@code struct s} and {@code f<T>} do. */
  REFERENCE,
  /** A word that only names a place among arguments or in an initialiser. */
  LABEL,
  IMPORT,
  /** The name of a namespace or module, where that is opened. */
  NAMESPACE,

  // The parts of a definition.
  /** What a variable, alias or macro stands for. */
  VALUE,
  /** The type that a variable has or a function returns. */
  TYPED,
  /** The body of a function. */
  BODY,
  /** What runs before a body, and may not stay without it. */
  PROLOGUE,
  /** The body of a class. */
  MEMBERS,
  /** A class that another is derived from. */
  BASE,
  /** Members that cannot go without the values for them. */
  COLUMNS,
  /** The constants of an enumeration, which count up. */
  ENUMERATORS,
  PARAMETERS,
  /** Where a method outside its class names its object. */
  RECEIVER,
  TYPE_PARAMETERS,
  /** A part of a declarator that makes a pointer of the type. */
  POINTER,
  /** Nothing inside can take its place. */
  DECLARATOR,

  // Code.
  EXPRESSION,
  /** An expression whose operands may need brackets. */
  OPERATION,
  TYPE,
  /** A type that the grammar knows by name, though a text may declare it too. */
  PRIMITIVE,
  ARGUMENTS,
  TYPE_ARGUMENTS,
  /** A statement that may not stand among declarations. */
  CODE,
  /** A statement of nothing but an expression. */
  EVALUATION,
  RETURN,
  /** A statement that may stand only in a switch. */
  CASE,
  /** A further branch with a condition of its own, such as {@code elif}. */
  BRANCH,
  CONDITION,
  /** Brackets or tags without a grammar. */
  ENCLOSURE,
  /** Any inner node without a grammar. */
  UNPARSED;

  String key() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
