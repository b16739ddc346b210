package dev.ddmin.cli.reduce;

import dev.ddmin.cli.session.Context;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.signature.SameFailure.Other;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists the crashes that a search met beside the one it sought, for they are often new bugs. */
final class OtherCrashes {
  private static final int LISTED = 10;

  private record Entry(String signature, long bytes, @Nullable String path) {}

  private OtherCrashes() {}

  static void report(
      List<Other> others, Optional<Path> directory, ReductionTarget<?> subject, Context context)
      throws IOException {
    List<Entry> entries = new ArrayList<>();
    for (Other other : others) {
      String saved = null;
      if (directory.isPresent()) {
        String tag = "other" + (entries.size() + 1);
        saved =
            subject.save(other.input(), Files.createDirectories(directory.get()), tag).toString();
      }
      entries.add(new Entry(other.signature().toString(), other.input().size(), saved));
      String where = Text.count(other.input().size(), "byte") + (saved == null ? "" : ", " + saved);
      if (entries.size() <= LISTED) {
        context.console().notice("another crash on the way (" + where + "): " + other.signature());
      }
    }
    if (others.size() > LISTED) {
      context.console().notice("and " + (others.size() - LISTED) + " more, which --json lists");
    }
    if (!others.isEmpty() && directory.isEmpty()) {
      context.console().notice("--save-others DIR keeps the inputs of other crashes");
    }
    context.summary().put("others", entries);
  }
}
