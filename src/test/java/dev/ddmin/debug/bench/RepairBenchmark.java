package dev.ddmin.debug.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.ddmin.debug.program.Patch;
import dev.ddmin.debug.repair.Repair;
import dev.ddmin.debug.repair.Repairer;
import dev.ddmin.debug.repair.Task;
import dev.ddmin.debug.run.Builder;
import dev.ddmin.debug.shell.Interpreter;
import dev.ddmin.debug.shell.Screen;
import dev.ddmin.debug.shell.Session;
import dev.ddmin.debug.tool.Cc;
import dev.ddmin.debug.tool.Deadline;
import dev.ddmin.debug.tool.Toolchain;
import dev.ddmin.syntax.Language;
import dev.ddmin.syntax.Parser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Repairs faulty variants of the programs in a directory, and prints a line for each and a table.
 *
 * <p>Arguments: the directory, the variants of each program, and the seconds of processor time at
 * which a search without localisation is given up, or 0 for no such search. Names of programs may
 * follow.
 */
public final class RepairBenchmark implements AutoCloseable {
  private static final int REPAIR_SECONDS = 10;
  private static final int MAX_WALKS = 4;

  /**
   * What came of one variant. Times are seconds of processor time.
   *
   * @param repairs how long each took
   * @param unlocalised how long the first took without localisation, if it was found in time
   */
  record Result(
      int faults,
      boolean isRepaired,
      boolean isRight,
      List<Double> repairs,
      Optional<Double> unlocalised) {}

  private final Toolchain tools = new Toolchain();
  private final Parser parser = new Parser(Language.named("c"), System.err::println);
  private final List<String> said = new ArrayList<>();
  private final Path directory;
  private final double cap;
  private int unnoticed;

  RepairBenchmark(Path directory, double cap) throws IOException {
    this.directory = directory.toAbsolutePath();
    this.cap = cap;
  }

  public static void main(String[] args) throws Exception {
    List<String> names = List.of(args).subList(3, args.length);
    List<Result> results = new ArrayList<>();
    try (RepairBenchmark benchmark =
            new RepairBenchmark(Path.of(args[0]), Double.parseDouble(args[2]));
        Stream<Path> files = Files.list(Path.of(args[0]))) {
      for (String name : files.map(file -> file.getFileName().toString()).sorted().toList()) {
        if (name.endsWith(".c") && (names.isEmpty() || names.contains(name))) {
          results.addAll(benchmark.run(name, Integer.parseInt(args[1])));
        }
      }
      System.out.println(new Figures(results, benchmark.unnoticed, benchmark.cap).table());
    }
  }

  /** A variant in which the user meets nothing wrong is drawn again. */
  List<Result> run(String name, int count) throws IOException {
    String text = Files.readString(directory.resolve(name));
    Interpreter right = shell(text);
    Faults faults = new Faults(right.session().program());
    SimulatedUser user = new SimulatedUser(right, faults);
    String expected = unseen(text);
    Set<String> drawn = new HashSet<>();
    List<Result> results = new ArrayList<>();
    for (int draw = 0; results.size() < count; draw++) {
      int seeded = 1 + results.size() % 3;
      String variant =
          faults.variant(seeded, new Random((draw + name).hashCode() * 0x9E3779B97F4A7C15L));
      Optional<Result> result =
          drawn.add(variant) ? repair(variant, seeded, user, expected) : Optional.empty();
      if (result.isPresent()) {
        results.add(result.get());
        System.err.println(name + " " + draw + " " + result.get());
        if (!result.get().isRight) {
          System.err.println(difference(text, variant) + "\n" + String.join("\n", said));
        }
      }
    }
    return results;
  }

  private Optional<Result> repair(String variant, int faults, SimulatedUser user, String expected)
      throws IOException {
    said.clear();
    Interpreter shell = shell(variant);
    Session session = shell.session();
    List<Double> times = new ArrayList<>();
    Optional<Double> unlocalised = Optional.empty();
    boolean isRepaired = false;
    for (int walks = 0; walks < MAX_WALKS && !isRepaired; walks++) {
      SimulatedUser.Walk walk = user.walk(shell);
      Patch before = session.patch();
      double start = processorSeconds();
      if (walk.corrections() > 0 || walks == 0) {
        repair(shell, start);
        times.add(processorSeconds() - start);
      }
      if (walks == 0 && said.contains("The program meets every spec as it is.")) {
        unnoticed++;
        return Optional.empty();
      }
      unlocalised = walks == 0 && cap > 0 ? withoutLocalisation(session.task()) : unlocalised;
      boolean hasChanged = !session.patch().equals(before);
      isRepaired = walk.isWhole() && (hasChanged || (walks > 0 && walk.corrections() == 0));
      if (!hasChanged) {
        break;
      }
    }
    Path fixed = tools.file("fixed.c");
    shell.execute("rewrite " + fixed);
    boolean isRight = isRepaired && unseen(Files.readString(fixed)).equals(expected);
    return Optional.of(new Result(faults, isRepaired, isRight, times, unlocalised));
  }

  /** The limit is on processor time, so that the result does not depend on the load. */
  private static void repair(Interpreter shell, double start) {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Runnable look =
        () -> {
          if (processorSeconds() - start > REPAIR_SECONDS) {
            shell.interrupt();
          }
        };
    var unused = timer.scheduleWithFixedDelay(look, REPAIR_SECONDS, 1, TimeUnit.SECONDS);
    shell.execute("repair 3600");
    timer.shutdownNow();
  }

  private Optional<Double> withoutLocalisation(Task task) {
    double start = processorSeconds();
    long[] nextLook = {0};
    BooleanSupplier isOver =
        () -> {
          boolean isDue = System.nanoTime() > nextLook[0];
          nextLook[0] = isDue ? System.nanoTime() + 500_000_000 : nextLook[0];
          return isDue && processorSeconds() - start > cap;
        };
    Task first = new Task(task.environment(), task.start(), Repair.NONE);
    try (Repairer repairer =
        new Repairer(tools, first, false, Deadline.after(Duration.ofHours(1), isOver))) {
      return repairer.next().map(any -> processorSeconds() - start);
    } catch (Deadline.Passed e) {
      return Optional.empty();
    }
  }

  private Interpreter shell(String text) {
    Cc compiler = new Cc(tools, tools.write("variant.c", text), List.of("-I" + directory));
    Consumer<String> out =
        words -> {
          if (words.startsWith("---") || words.startsWith("The program meets")) {
            said.add(words.replaceAll("(?m)^[ @].*\n?", ""));
          }
        };
    return new Interpreter(
        compiler,
        source -> new Builder(compiler).load(source, parser),
        new Screen(out, said::add, () -> 100));
  }

  /**
   * What a program prints on the inputs that no session has. Memory that is unset or freed is junk.
   */
  private String unseen(String text) throws IOException {
    String executable = tools.file("unseen").toString();
    new Cc(tools, directory.resolve("unseen.c"), List.of("-DUNSEEN"))
        .require(text, "-w", "-o", executable);
    ProcessBuilder run =
        new ProcessBuilder(
            "sh", "-c", "ulimit -c 0; ulimit -t 1; \"$0\" 2>&1 | head -c 4000000", executable);
    run.environment()
        .putAll(Map.of("MALLOC_PERTURB_", "1", "GLIBC_TUNABLES", "glibc.malloc.tcache_count=0"));
    return new String(run.redirectErrorStream(true).start().getInputStream().readAllBytes(), UTF_8);
  }

  private static String difference(String right, String variant) {
    List<String> old = right.lines().toList();
    List<String> now = variant.lines().toList();
    return IntStream.range(0, old.size())
        .filter(i -> !old.get(i).equals(now.get(i)))
        .mapToObj(
            i -> "  line %d: %s  =>  %s".formatted(i + 1, old.get(i).strip(), now.get(i).strip()))
        .collect(joining("\n"));
  }

  /**
   * Of this process and all that it has started. Unlike the clock, it does not depend on the load.
   */
  private static double processorSeconds() {
    return ticks(ProcessHandle.current().pid()) / 100.0;
  }

  private static long ticks(long pid) {
    try {
      String stat = Files.readString(Path.of("/proc/" + pid + "/stat"));
      String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
      long ticks = Stream.of(fields).skip(11).limit(4).mapToLong(Long::parseLong).sum();
      if (pid == ProcessHandle.current().pid()) {
        ticks += ProcessHandle.current().descendants().mapToLong(child -> ticks(child.pid())).sum();
      }
      return ticks;
    } catch (IOException gone) {
      return 0;
    }
  }

  @Override
  public void close() {
    parser.close();
    tools.close();
  }
}
