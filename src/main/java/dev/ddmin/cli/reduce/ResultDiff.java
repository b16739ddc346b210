package dev.ddmin.cli.reduce;

import dev.ddmin.cli.file.FileInput;
import dev.ddmin.cli.isolate.Narrowing;
import dev.ddmin.cli.session.Session;
import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.Isolation;
import dev.ddmin.output.Diff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.report.Console;
import dev.ddmin.report.Summary.Status;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Isolates what makes a reduced file fail, for {@code --diff}. */
record ResultDiff(OutputFile file, List<Unit> by, Console console) {
  Status deliver(Session<Bytes> session, FileInput result) throws IOException {
    Difference<Bytes> ends = new Difference<>(Bytes.EMPTY, result.bytes());
    Search<Bytes, Difference<Bytes>> search =
        Isolation.search(ends, by).asking("isolate", bytes -> bytes);
    if (session.known(Bytes.EMPTY).equals(Optional.of(Outcome.UNRESOLVED))) {
      console.notice(
          "the empty input does not pass, so the diff may start from one that only fails"
              + " otherwise");
      search = search.seeking(Outcome.FAIL);
    }
    Narrowing narrowing = new Narrowing(ends);
    Status status = narrowing.run(session, search, 0);
    file.write(
        Diff.unified(narrowing.pair(), result.taggedName("pass"), result.taggedName("fail")));
    narrowing.show(console);
    return status;
  }
}
