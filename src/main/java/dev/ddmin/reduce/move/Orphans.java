package dev.ddmin.reduce.move;

import dev.ddmin.input.Edit;
import dev.ddmin.syntax.Declaration;
import java.util.List;

/**
 * {@code x := 1; f(x)} to {@code f(0)}: where a language rejects an unused import or variable, each
 * edit takes those with it whose last use it removes.
 */
final class Orphans {
  private static final int LONGEST_CHAIN = 8;

  private Orphans() {}

  static Edit removed(Source source, Edit edit) {
    Edit whole = edit;
    for (int i = 0; i < LONGEST_CHAIN && source.language().forbidsUnused(); i++) {
      List<Declaration> orphans =
          source.dependencies().orphaned(whole).filter(d -> mustBeUsed(source, d)).toList();
      if (orphans.isEmpty()) {
        break;
      }
      Rewriter rewriter = new Rewriter(source).add(whole);
      for (Declaration orphan : orphans) {
        if (orphan.defines() && orphan.name().parent().elements().size() < 2) {
          rewriter.delete(orphan.node());
        } else {
          rewriter.replace(orphan.name(), "_");
        }
      }
      whole = rewriter.edit();
    }
    return whole;
  }

  private static boolean mustBeUsed(Source source, Declaration declaration) {
    boolean local = !declaration.node().statement().parent().isRoot();
    return declaration.node().statement().kind().startsWith("import")
        || (local && !declaration.isParameter() && !source.names().isMember(declaration));
  }
}
