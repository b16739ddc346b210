package dev.ddmin.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.ddmin.input.Bytes;
import dev.ddmin.reduce.edit.Passes;
import dev.ddmin.reduce.move.Source;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final List<TableKey> PATTERNS =
      List.of(
          TableKey.FILES,
          TableKey.HINT,
          TableKey.SHARES,
          TableKey.HIDE,
          TableKey.OPEN,
          TableKey.COMPLETE,
          TableKey.ENTRY,
          TableKey.IMPLICIT,
          TableKey.SELF,
          TableKey.CLUTTER);

  static List<Language> languages() {
    return Language.NAMES.stream().map(Language::named).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"sequense block", "sequence"})
  void aMisspeltKeyOrAMissingValueIsRefused(String row) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Table("toy", "files toy\n" + row))
        .withMessageStartingWith("toy.table")
        .withMessageEndingWith(row);
  }

  @Test
  void aMisspeltKeyInASelectorIsRefused() {
    Table table = new Table("toy", "stub %expresion --> 0");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> new Selectors(table))
        .withMessageContaining("expresion");
  }

  /** A table's rows are read when first needed, so a bad one would throw in mid-reduction. */
  @ParameterizedTest
  @MethodSource("languages")
  void everyRowOfAShippedTableIsValid(Language language) {
    PATTERNS.forEach(key -> language.rows(key).forEach(Pattern::compile));
    language.selectors();
    language.layout();
    language.include();
    try (Parser parser = new Parser(language, notice -> {})) {
      Passes.repair(new Source(Bytes.EMPTY, parser, text -> new BitSet(), false), Bytes.EMPTY);
    }
    assertThat(Passes.of(language)).doesNotHaveDuplicates();
    for (Language.Rewrite rewrite : language.rewrites()) {
      // The empty alternative matches, so the replacement's groups are looked up.
      Pattern.compile(rewrite.pattern() + "|").matcher("").replaceFirst(rewrite.replacement());
    }
  }

  @ParameterizedTest
  @MethodSource("languages")
  void theGrammarThatATableNamesLoads(Language language) {
    try (Parser parser = new Parser(language, notice -> {})) {
      assertThat(parser.countErrors(Bytes.utf8("a")).isPresent())
          .isEqualTo(language.grammar().isPresent());
    }
  }
}
