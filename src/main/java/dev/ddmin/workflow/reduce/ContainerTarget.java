package dev.ddmin.workflow.reduce;

import dev.ddmin.core.Outcome;
import dev.ddmin.engine.Event;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.container.Container;
import dev.ddmin.input.container.Packed;
import dev.ddmin.reduce.Reduction;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.TreeReduction;
import dev.ddmin.reduce.search.Reduced;
import dev.ddmin.request.FileInput;
import dev.ddmin.session.Session;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A compressed file or an archive: by its contents if the failure survives packing, else as bytes.
 */
final class ContainerTarget extends FileTarget<Packed> {
  private final Packed original;
  // What the search starts from. Once that has had its first cut, it is open only if that works.
  private Packed start;

  ContainerTarget(ResultFile result, Container container) {
    super(result);
    original = Packed.verbatim(input.bytes(), Optional.of(container));
    start = original;
  }

  @Override
  public Packed original() {
    return original;
  }

  @Override
  public Packed empty() {
    return start
        .container()
        .filter(container -> container.soleFile().isEmpty())
        .map(archive -> Packed.of(archive, FileTree.EMPTY))
        .orElseGet(() -> withText(Bytes.EMPTY));
  }

  @Override
  Packed read(Bytes bytes) {
    try {
      Packed given = Packed.verbatim(bytes, Container.open(input.name(), bytes));
      return repacked(given).filter(given::equals).orElse(given);
    } catch (IOException e) {
      return unopened(bytes);
    }
  }

  @Override
  public Bytes delivered(Packed candidate) {
    return candidate.bytes();
  }

  @Override
  Bytes text(Packed candidate) {
    return soleFile().isPresent() && candidate.contents() instanceof Bytes file
        ? file
        : candidate.bytes();
  }

  @Override
  Packed withText(Bytes text) {
    if (soleFile().isEmpty()) {
      return unopened(text);
    }
    Container container = start.container().orElseThrow();
    return Packed.of(container, container.contents().with(Map.of(soleFile().get(), text)));
  }

  @Override
  public void prepare(Packed from, Strategy strategy, Consumer<String> notices) {
    start = from;
  }

  @Override
  public Optional<Packed> firstCut(Session<Packed> session, Consumer<String> notices)
      throws Stopped {
    Optional<Packed> repacked = repacked(start);
    if (repacked.isPresent() && session.outcome(repacked.get(), LAST_CHECKS) == Outcome.FAIL) {
      start = repacked.get();
    } else if (repacked.isPresent()) {
      notices.accept(asBytes(input, "it no longer fails once it is unpacked and packed again"));
      start = unopened(start.bytes());
    }
    return Optional.of(start);
  }

  @Override
  public Found<Packed> reduce(
      Session<Packed> session,
      Strategy strategy,
      Consumer<Event<Packed>> listener,
      Consumer<String> notices)
      throws Stopped {
    if (start.contents() instanceof FileTree tree) {
      Container archive = start.container().orElseThrow();
      try (TreeReduction reduction = new TreeReduction(tree, strategy, notices)) {
        TreeReduction.Result result =
            session.reduce(
                () -> reduction.search().asking(left -> Packed.of(archive, left)),
                LAST_CHECKS,
                listener);
        return new Found<>(Packed.of(archive, result.tree()), result.minimalBy());
      }
    }
    String name = soleFile().orElse(input.name());
    try (Reduction reduction = new Reduction(name, text(start), strategy, notices)) {
      Reduced reduced =
          session.reduce(() -> reduction.search().asking(this::withText), LAST_CHECKS, listener);
      return new Found<>(withText(reduced.bytes()), reduced.minimalBy());
    }
  }

  static String asBytes(FileInput input, String why) {
    return input.label() + " is reduced as bytes, and not by its contents: " + why;
  }

  private Optional<String> soleFile() {
    return start.container().flatMap(Container::soleFile);
  }

  private static Optional<Packed> repacked(Packed given) {
    return given.container().map(container -> Packed.of(container, container.contents()));
  }

  private static Packed unopened(Bytes bytes) {
    return Packed.verbatim(bytes, Optional.empty());
  }
}
