package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Difference;
import dev.ddmin.core.Outcome;
import dev.ddmin.core.search.Search;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.Unit;
import dev.ddmin.isolate.Isolation;
import dev.ddmin.output.Diff;
import dev.ddmin.output.OutputFile;
import dev.ddmin.session.Observer;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.Session;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.isolate.Narrowing;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Isolates what makes a reduced file fail, for {@code --diff}. */
record ResultDiff(OutputFile file, List<Unit> by, Observer observer) {
  <C extends Candidate> Ending<Difference<Bytes>> write(
      Session<C> session, FileTarget<C> target, C result) throws IOException {
    Difference<Bytes> ends = new Difference<>(Bytes.EMPTY, target.text(result));
    Search<Bytes, Difference<Bytes>> search =
        Isolation.search(ends, by).asking("isolate", bytes -> bytes);
    if (session.known(target.withText(Bytes.EMPTY)).equals(Optional.of(Outcome.UNRESOLVED))) {
      observer.notice(
          "the empty input does not pass, so the diff may start from one that only fails"
              + " otherwise");
      search = search.seeking(Outcome.FAIL);
    }
    Narrowing narrowing = new Narrowing(ends);
    Status status = Status.COMPLETE;
    try {
      narrowing.run(session, search.asking(target::withText), 0, target::text);
    } catch (Stopped e) {
      status = Status.of(e);
    }
    file.write(
        Diff.unified(narrowing.pair(), target.taggedName("pass"), target.taggedName("fail")));
    return new Ending<>(status, narrowing.pair());
  }
}
