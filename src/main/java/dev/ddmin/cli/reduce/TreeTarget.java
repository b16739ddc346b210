package dev.ddmin.cli.reduce;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.ddmin.cli.file.TreeInput;
import dev.ddmin.cli.file.TreeScan;
import dev.ddmin.cli.option.OracleOptions;
import dev.ddmin.cli.option.Settings;
import dev.ddmin.cli.session.Context;
import dev.ddmin.cli.session.SearchCommand;
import dev.ddmin.cli.session.Session;
import dev.ddmin.engine.Stopped;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Unit;
import dev.ddmin.message.Problem;
import dev.ddmin.message.Problem.Reason;
import dev.ddmin.message.Text;
import dev.ddmin.oracle.layout.Disk;
import dev.ddmin.oracle.layout.GitVariables;
import dev.ddmin.output.BestSoFar;
import dev.ddmin.output.InPlaceTree;
import dev.ddmin.output.OutputDirectory;
import dev.ddmin.output.Outputs;
import dev.ddmin.output.Sink;
import dev.ddmin.reduce.Strategy;
import dev.ddmin.reduce.TreeReduction;
import dev.ddmin.report.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A directory or several files, on the way to a directory of results. */
final class TreeTarget implements ReductionTarget<FileTree> {
  private final TreeInput input;
  private final Sink<FileTree> sink;
  private final int mode;
  private final FileTree fixed;
  private final Predicate<String> isFixed;
  private FileTree reducible;
  private @Nullable OutputDirectory pendingCopy;
  private @Nullable FileTree halfReduced;
  // The directory of -o has something in it, which only the search being resumed may have left.
  private boolean isOccupied;

  private TreeTarget(TreeInput input, Sink<FileTree> sink, OracleOptions oracle)
      throws IOException {
    this.input = input;
    this.sink = sink;
    mode = Disk.mode(input.root());
    List<String> names = input.fixed(oracle);
    isFixed = path -> names.stream().anyMatch(n -> n.isEmpty() || (path + "/").startsWith(n + "/"));
    fixed = input.tree().only(isFixed);
    reducible = input.tree().only(isFixed.negate());
  }

  /** The path of {@code -o}, or else the default one. */
  static TreeTarget of(TreeInput input, SearchCommand command, Outputs outputs) throws IOException {
    Path path = command.output == null ? beside(input, ".min") : Path.of(command.output);
    if (command.output != null) {
      outputs.directory(path, command.search.resume);
      path = Files.isSymbolicLink(path) || path.endsWith(".") ? path.toRealPath() : path;
    }
    OutputDirectory sink = new OutputDirectory(path, input.writer(), Disk.mode(input.root()));
    TreeTarget subject = new TreeTarget(input, outputs.replaced(sink), command.oracle);
    if (command.output != null && Files.isDirectory(path)) {
      subject.isOccupied = !Outputs.isEmpty(path);
      if (!subject.isOccupied) {
        sink.skipBackup();
      }
    }
    return subject;
  }

  /** The input itself. On resuming, that is half reduced, and the original is the copy. */
  static TreeTarget inPlace(List<String> inputs, SearchCommand command, Context context)
      throws IOException {
    TreeInput now = TreeInput.read(inputs, context.console());
    if (now.path().isEmpty()) {
      throw Problem.usage("--in-place takes one file or one directory; use -o for several files");
    }
    Path copy = beside(now, ".orig");
    boolean resumes = command.search.resume && Files.isDirectory(copy, NOFOLLOW_LINKS);
    TreeInput input =
        resumes
            ? TreeInput.read(now.path(), now.root(), now.members(), root -> copy, context.console())
            : now;
    Sink<FileTree> sink = new InPlaceTree(now.path().get(), now.tree(), input.writer());
    TreeTarget subject = new TreeTarget(input, context.outputs().inPlace(sink), command.oracle);
    for (String name : subject.reducible.entries().keySet()) {
      Outputs.requireChangeable(now.root(), now.root().resolve(name));
    }
    if (resumes) {
      subject.halfReduced = now.tree();
    } else {
      subject.pendingCopy =
          context.outputs().replaced(new OutputDirectory(copy, input.writer(), subject.mode));
    }
    return subject;
  }

  @Override
  public FileTree original() {
    return input.tree();
  }

  @Override
  public FileTree empty() {
    return fixed;
  }

  @Override
  public Session<FileTree> open(SearchCommand command, Settings settings, Context context)
      throws IOException {
    context.summary().put("originalFiles", original().files());
    OracleOptions oracle = command.oracle;
    return new Session<>(
        command,
        input,
        original(),
        GitVariables.withheldFrom(oracle.layout(input, input.contents(oracle))),
        settings,
        context);
  }

  @Override
  public Optional<Sink<FileTree>> sink() {
    return Optional.of(sink);
  }

  @Override
  public Optional<FileTree> earlierBest(Session<FileTree> session) throws IOException {
    if (halfReduced != null
        && !halfReduced.equals(original())
        && !session.resumesFrom(halfReduced)) {
      throw session.giveUp(
          Reason.CANNOT_RESUME,
          "cannot resume: no unfinished search left "
              + input.label()
              + " as it is now. Start afresh without --resume.");
    }
    if (sink instanceof OutputDirectory directory
        && session.isResumed()
        && Files.isDirectory(sink.path(), NOFOLLOW_LINKS)) {
      TreeScan scan = new TreeScan().add("", sink.path());
      FileTree left = scan.read();
      if (scan.isWhole() && session.resumesFrom(left)) {
        directory.skipBackup();
        return Optional.of(left);
      }
    }
    if (isOccupied) {
      throw session.giveUp(
          Reason.BAD_OUTPUT,
          "cannot write "
              + sink.path()
              + ": it is a directory with something in it, which no unfinished search left as it is"
              + " now. Choose another path.");
    }
    return Optional.ofNullable(halfReduced);
  }

  @Override
  public void keepOriginal() throws IOException {
    if (pendingCopy != null) {
      pendingCopy.write(original());
      pendingCopy = null;
    }
  }

  @Override
  public void prepare(FileTree from, Strategy strategy, Console console) {
    reducible = from.only(isFixed.negate());
  }

  @Override
  public List<Unit> reduce(
      Session<FileTree> session, Strategy strategy, BestSoFar<FileTree> best, Console console)
      throws Stopped {
    try (TreeReduction reduction = new TreeReduction(reducible, strategy, console::notice)) {
      TreeReduction.Result result =
          session.reduce(() -> reduction.search().asking(fixed::plus), LAST_CHECKS, best);
      best.conclude(fixed.plus(result.tree()));
      return result.minimalBy();
    }
  }

  @Override
  public FileTree files(FileTree candidate) {
    return candidate;
  }

  @Override
  public Bytes printed(FileTree result) {
    return Bytes.utf8(sink.path() + "\n");
  }

  @Override
  public String gain(FileTree result, Context context) {
    context.summary().put("resultFiles", result.files());
    return describe(original()) + " -> " + describe(result);
  }

  @Override
  public Path save(Candidate other, Path directory, String tag) throws IOException {
    Path path = directory.resolve(input.name() + "." + tag);
    new OutputDirectory(path, input.writer(), mode).write((FileTree) other);
    return path;
  }

  private static String describe(FileTree tree) {
    return Text.count(tree.size(), "byte") + " in " + Text.count(tree.files(), "file");
  }

  private static Path beside(TreeInput input, String suffix) {
    Optional<Path> named = input.path().filter(path -> !path.endsWith(".") && !path.endsWith(".."));
    return Path.of(
        named
                .map(Path::toString)
                .orElse(input.path().isPresent() ? input.root().toString() : input.name())
            + suffix);
  }
}
