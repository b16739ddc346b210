package dev.ddmin.cli.reduce;

import static dev.ddmin.core.Outcome.FAIL;
import static dev.ddmin.core.Outcome.PASS;
import static dev.ddmin.core.Outcome.UNRESOLVED;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.isolate.Narrowing;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.pass.isolate.Isolation;
import dev.ddmin.report.Diff;
import dev.ddmin.report.Summary.Status;
import dev.ddmin.report.bug.Dossier;
import dev.ddmin.report.file.OutputFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Isolates what makes a reduced file fail, for {@code --diff} and for a report. */
record Contrast(Session<Bytes> session, FileInput result, List<Unit> by, Context context) {
  // Few parts of a minimal input pass, and a report alone is not worth a long hunt for them.
  private static final int QUESTIONS_FOR_A_REPORT = 40;

  Status deliver(Optional<OutputFile> file) throws IOException {
    Difference<Bytes> ends = new Difference<>(Bytes.EMPTY, result.bytes());
    Search<Bytes, Difference<Bytes>> search =
        Isolation.search(ends, by).asking("isolate", bytes -> bytes);
    Narrowing narrowing = new Narrowing(ends);
    Status status = Status.COMPLETE;
    boolean passes = !session.known(Bytes.EMPTY).equals(Optional.of(UNRESOLVED));
    if (passes) {
      status =
          narrowing.run(
              session, file.isPresent() ? search : limited(search, QUESTIONS_FOR_A_REPORT), 0);
      passes = file.isPresent() || !narrowing.pair().passing().toString().isBlank();
    }
    if (!passes && status == Status.COMPLETE) {
      narrowing = new Narrowing(ends);
      status = narrowing.run(session, search.seeking(FAIL), 0);
      passes = session.known(narrowing.pair().passing()).equals(Optional.of(PASS));
    }
    Bytes diff =
        Diff.unified(narrowing.pair(), result.taggedName("pass"), result.taggedName("fail"));
    if (file.isPresent()) {
      if (!passes) {
        context
            .console()
            .notice(
                "the empty input does not pass, so the diff starts from one that only fails"
                    + " otherwise");
      }
      file.get().write(diff);
      narrowing.show(context.console());
    }
    if (context.dossier().isPresent() && !diff.isEmpty()) {
      Dossier dossier = context.dossier().get();
      if (!passes) {
        dossier.remark(
            Dossier.Section.DIFFERENCE,
            "The passing side here is free of this failure, but goes wrong in some other way.");
      }
      dossier.compare(result.name(), narrowing.pair());
      dossier.diff(diff);
    }
    return status;
  }

  /** The search with all after so many questions taken as unresolved. */
  private static <R> Search<Bytes, R> limited(Search<Bytes, R> search, int questions) {
    return questions > 0 && search instanceof Search.Ask<Bytes, R> ask
        ? new Search.Ask<>(
            ask.candidate(),
            ask.step(),
            ask.failChance(),
            outcome -> limited(ask.next().apply(outcome), questions - 1))
        : search.only(candidate -> false);
  }
}
