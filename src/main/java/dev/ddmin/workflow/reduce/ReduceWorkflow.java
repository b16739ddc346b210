package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Difference;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.container.Container;
import dev.ddmin.message.Problem;
import dev.ddmin.oracle.signature.SameFailure;
import dev.ddmin.output.OutputFile;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.request.TreeInput;
import dev.ddmin.session.Milestone;
import dev.ddmin.session.Observer;
import dev.ddmin.session.SearchLoop;
import dev.ddmin.session.SearchLoop.Ending;
import dev.ddmin.session.SearchRuntime;
import dev.ddmin.session.Session;
import dev.ddmin.session.Status;
import dev.ddmin.session.Witness;
import dev.ddmin.workflow.reduce.ReduceResult.History;
import dev.ddmin.workflow.reduce.ReduceResult.OtherCrash;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** {@code ddmin reduce}. */
public final class ReduceWorkflow {
  public static final String NAME = "reduce";
  private static final String OTHER = "other";

  /** What is done with a result while its session is still open. */
  private interface Sequel<C extends Candidate> {
    Optional<Ending<Difference<Bytes>>> run(Session<C> session, C result) throws IOException;
  }

  private ReduceWorkflow() {}

  public static ReduceResult run(ReduceRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    SearchRequest search = request.search();
    Outputs outputs = runtime.outputs();
    if (request.input() instanceof TreeInput input) {
      TreeTarget tree =
          request.inPlace()
              ? TreeTarget.inPlace(input, search, runtime)
              : TreeTarget.of(input, search, outputs);
      return run(tree, Optional.empty(), (session, result) -> Optional.empty(), request, runtime);
    }
    FileInput input = (FileInput) request.input();
    ResultFile result =
        request.inPlace()
            ? ResultFile.inPlace(input, search.resume(), outputs)
            : ResultFile.of(input, search, outputs);
    if (request.standalone()) {
      if (runtime.resources().workers().isRemote()) {
        throw Problem.usage(
            "--standalone needs the build, which workers lack; drop --worker and --slurm");
      }
      return run(new StandaloneTarget(result, search.oracle()), request, runtime);
    }
    return run(target(result, request.strategy(), runtime.observer()), request, runtime);
  }

  private static FileTarget<?> target(ResultFile result, Strategy strategy, Observer observer) {
    FileInput input = result.original;
    try {
      Optional<Container> container =
          strategy.opensContainers()
              ? Container.open(input.name(), input.bytes())
              : Optional.empty();
      if (container.isPresent()) {
        return new ContainerTarget(result, container.get());
      }
    } catch (IOException e) {
      String why = e instanceof EOFException ? "it is cut short" : Problem.describe(e);
      observer.notice(ContainerTarget.asBytes(input, why));
    }
    return new PlainTarget(result);
  }

  private static <C extends Candidate> ReduceResult run(
      FileTarget<C> file, ReduceRequest request, SearchRuntime runtime)
      throws IOException, Stopped {
    Sequel<C> sequel = (session, result) -> Optional.empty();
    if (request.diff().isPresent()) {
      OutputFile output = runtime.outputs().chosen(request.diff().get());
      ResultDiff diff = new ResultDiff(output, request.strategy().by(), runtime.observer());
      sequel = (session, result) -> Optional.of(diff.write(session, file, result));
    }
    if (request.transforms().isEmpty()) {
      return run(file, Optional.empty(), sequel, request, runtime);
    }
    try (Transforms<C> transforms =
        new Transforms<>(
            request.transforms(), file, request.search().oracle(), runtime.observer())) {
      return run(file, Optional.of(transforms), sequel, request, runtime);
    }
  }

  private static <C extends Candidate> ReduceResult run(
      ReductionTarget<C> target,
      Optional<Transforms<C>> transforms,
      Sequel<C> sequel,
      ReduceRequest request,
      SearchRuntime runtime)
      throws IOException, Stopped {
    if (request.saveOthers().isPresent()) {
      runtime.outputs().directory(request.saveOthers().get(), request.search().resume());
      Outputs.requireFits(request.saveOthers().get(), target.taggedName(OTHER + "999"));
    }
    runtime.observer().reached(new Milestone.InputRead(target.measured()));
    try (target;
        Session<C> session =
            new Session<>(target.spec(request.search(), request.settings()), runtime)) {
      BestSoFar<C> best = new BestSoFar<>(target.original(), target.sink(), session::gain);
      Ending<Found<C>> end =
          SearchLoop.run(
              session,
              new ReduceGoal<>(session, target, best, request, transforms, runtime.observer()));
      C result = end.best().candidate();
      runtime.statistics().settle();
      target.keepOriginal();
      best.save();
      Optional<Witness> witness = session.witness(result);
      Optional<Ending<Difference<Bytes>>> after = sequel.run(session, result);
      Status status = end.isComplete() && after.isPresent() ? after.get().status() : end.status();
      return new ReduceResult(
          target.measured(),
          target.delivered(result),
          target.sink().map(Sink::path),
          end.status(),
          end.isComplete() ? end.best().minimalBy() : List.of(),
          request.strategy().keepsSomething(),
          history(best, target),
          others(session, target, request.saveOthers(), runtime.outputs()),
          after.map(Ending::best),
          target.command(result),
          session.conclude(status, witness));
    }
  }

  private static <C extends Candidate> History history(
      BestSoFar<C> best, ReductionTarget<C> target) {
    return new History(
        best.trail().stream().map(target::files).toList(),
        best.nearMiss()
            .map(
                miss ->
                    new Difference<>(target.files(miss.passing()), target.files(miss.failing()))));
  }

  private static List<OtherCrash> others(
      Session<?> session, ReductionTarget<?> target, Optional<Path> directory, Outputs outputs)
      throws IOException {
    List<OtherCrash> others = new ArrayList<>();
    for (SameFailure.Other other : session.otherCrashes()) {
      Optional<Path> saved = Optional.empty();
      if (directory.isPresent()) {
        String name = target.taggedName(OTHER + (others.size() + 1));
        Path usual = Files.createDirectories(directory.get()).resolve(name);
        saved = Optional.of(target.save(other.input(), usual, outputs));
      }
      others.add(new OtherCrash(other.signature().toString(), other.input().size(), saved));
    }
    return others;
  }
}
