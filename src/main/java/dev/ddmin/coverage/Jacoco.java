package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ddmin.process.Execution;
import dev.ddmin.process.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jacoco.agent.AgentJar;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.jacoco.core.internal.flow.ClassProbesAdapter;
import org.jacoco.core.internal.flow.ClassProbesVisitor;
import org.jacoco.core.internal.flow.IFrame;
import org.jacoco.core.internal.flow.MethodProbesVisitor;
import org.jacoco.core.internal.instr.InstrSupport;
import org.jacoco.core.tools.ExecFileLoader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;

/** Any JVM, through JaCoCo's agent. It tells whether something ran, but not how often. */
final class Jacoco implements Tool {
  private static final Set<String> EXTENSIONS = Set.of("java", "kt", "scala", "groovy");
  private static final Pattern NOTICE =
      Pattern.compile("(?m)^Picked up JAVA_TOOL_OPTIONS: \"-javaagent:[^\"\\n]*\"( .*)?\\n");
  private static final int LONGEST_INCLUDES = 20_000;

  /** A class, and which of its probes ran. */
  private record Probes(long id, BitSet ran) {}

  private record Analysis(Optional<Path> source, Coverage.Counts counts) {}

  // By a package's path and a file's name, which is all that a class says of its source.
  private final Map<String, Path> sources = new ConcurrentHashMap<>();
  private final Map<Probes, Analysis> analyses = new ConcurrentHashMap<>();
  private @Nullable String includes;

  /** The test as it would have been without the JVM's notice of the agent. */
  static Execution withoutNotice(Execution test) {
    return new Execution(
        test.exit(), withoutNotice(test.out()), withoutNotice(test.err()), test.time());
  }

  private static Output withoutNotice(Output output) {
    if (output.length() > 1 << 22) {
      return output;
    }
    Matcher notice = NOTICE.matcher(output.latin1(0, (int) output.length()));
    byte[] rest =
        notice
            .replaceAll(found -> found.group(1) == null ? "" : "Picked up JAVA_TOOL_OPTIONS:$1\n")
            .getBytes(ISO_8859_1);
    Output clean = new Output();
    clean.add(rest, rest.length);
    return clean;
  }

  @Override
  public String name() {
    return "JaCoCo";
  }

  @Override
  public Set<String> extensions() {
    return EXTENSIONS;
  }

  @Override
  public String advice() {
    return "A JVM must start anew in each run, get JAVA_TOOL_OPTIONS, and end without a halt or a"
        + " kill. Its classes need line numbers, as from javac -g.";
  }

  @Override
  public boolean countsOnlyCode() {
    return true;
  }

  @Override
  public void prepare(Recording run) throws IOException {
    Path agent = run.directory.resolve("jacoco.jar");
    AgentJar.extractTo(agent.toFile());
    String option =
        "\"-javaagent:%s=destfile=%s/jacoco.exec,classdumpdir=%2$s/classes,includes=%s\"";
    run.prepend(
        "JAVA_TOOL_OPTIONS", option.formatted(agent, run.directory, includes(run.sources)), " ");
  }

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage) throws IOException {
    ExecFileLoader loader = new ExecFileLoader();
    try {
      loader.load(run.directory.resolve("jacoco.exec").toFile());
    } catch (IOException missingOrCutShort) {
      return;
    }
    for (ExecutionData data : loader.getExecutionDataStore().getContents()) {
      BitSet ran = new BitSet();
      IntStream.range(0, data.getProbes().length)
          .filter(i -> data.getProbes()[i])
          .forEach(ran::set);
      Probes probes = new Probes(data.getId(), ran);
      Path dump =
          run.directory.resolve("classes/%s.%016x.class".formatted(data.getName(), data.getId()));
      Analysis analysis = analyses.get(probes);
      if (analysis == null && Files.exists(dump)) {
        analysis = analyse(Files.readAllBytes(dump), ran, loader.getExecutionDataStore());
        analyses.put(probes, analysis);
      }
      if (analysis != null && analysis.source.isPresent()) {
        coverage.of(analysis.source.get()).addAll(analysis.counts);
      }
    }
  }

  private Analysis analyse(byte[] code, BitSet ran, ExecutionDataStore store) throws IOException {
    List<IClassCoverage> analysed = new ArrayList<>();
    new Analyzer(store, analysed::add).analyzeClass(code, "a class of the program");
    Coverage.Counts counts = new Coverage.Counts();
    if (analysed.isEmpty()) {
      return new Analysis(Optional.empty(), counts);
    }
    IClassCoverage type = analysed.get(0);
    IntPredicate isCovered =
        line -> type.getLine(line).getInstructionCounter().getCoveredCount() > 0;
    IntStream.rangeClosed(type.getFirstLine(), type.getLastLine())
        .filter(isCovered)
        .forEach(line -> counts.add(line, 0, 1));
    // The analysis counts a line's branches, but does not say which were taken. Its probes do.
    BiConsumer<Integer, Integer> onProbe =
        (line, probe) ->
            counts.add(line, probe + 1, ran.get(probe) && isCovered.test(line) ? 1 : 0);
    InstrSupport.classReaderFor(code)
        .accept(new ClassProbesAdapter(new ProbeLines(onProbe), false), 0);
    return new Analysis(
        Optional.ofNullable(sources.get(type.getPackageName() + "/" + type.getSourceFileName())),
        counts);
  }

  /** The classes of the sources' packages, so that no others are slowed down. */
  private synchronized String includes(Sources all) {
    if (includes == null) {
      SortedSet<String> patterns = new TreeSet<>();
      for (Path file : all.ending(EXTENSIONS).sorted().toList()) {
        String name = all.read(file).jvmPackage();
        String own = file.toFile().getName();
        sources.putIfAbsent(name.replace('.', '/') + "/" + own, file);
        // A file in no package may declare classes of any name.
        patterns.add(name.isEmpty() ? "*" : name + ".*");
      }
      String joined = String.join(":", patterns);
      includes = joined.length() > LONGEST_INCLUDES ? "*" : joined;
    }
    return includes;
  }

  /** Tells the line of each probe. */
  private static final class ProbeLines extends ClassProbesVisitor {
    private final BiConsumer<Integer, Integer> listener;

    ProbeLines(BiConsumer<Integer, Integer> listener) {
      this.listener = listener;
    }

    @Override
    public MethodProbesVisitor visitMethod(
        int access, String name, String descriptor, String signature, String[] exceptions) {
      return new MethodProbesVisitor() {
        private int line;

        @Override
        public void visitLineNumber(int number, Label start) {
          line = number;
        }

        @Override
        public void visitProbe(int probe) {
          listener.accept(line, probe);
        }

        @Override
        public void visitJumpInsnWithProbe(int opcode, Label target, int probe, IFrame frame) {
          listener.accept(line, probe);
        }
      };
    }

    @Override
    public void visitTotalProbeCount(int count) {}
  }
}
