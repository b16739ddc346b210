package dev.ddmin.syntax;

import java.util.Locale;

/** The keys of a table, beside the {@link Category categories}. */
enum TableKey {
  FILES,
  HINT,
  SHARES,
  GRAMMAR,
  READER,
  LAYOUT,
  COMMENTS,
  QUOTE,
  LETTERS,
  HIDE,
  OPEN,
  COMPLETE,
  ENTRY,
  IMPLICIT,
  CONSTRUCTOR,
  SELF,
  UNUSED,
  INHERITED,
  STUB,
  FILLER,
  INSTANCE,
  CONSTRUCT,
  CALLEE,
  PARAMETER,
  INTEGER,
  LOCAL,
  STATIC,
  FUNCTION,
  INCLUDE,
  REWRITE,
  CLUTTER,
  TABLES,
  EMBEDS,
  PASSES,
  REPAIR;

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
