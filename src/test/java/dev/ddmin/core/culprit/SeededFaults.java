package dev.ddmin.core.culprit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.apache.commons.io.FileUtils;

/**
 * Seeds faults into a copy of this project's source, and has {@link FaultMatrix} print which unit
 * tests catch each. A fault negates the condition of one {@code if} or {@code ?:}. All are compiled
 * in at once, each behind a switch. The argument is the processor time to spend, in seconds.
 */
public final class SeededFaults {
  // A fault in code that starts processes or deletes files could do harm.
  private static final String HARMLESS =
      ".*/ddmin/(core|input|reduce|isolate|syntax|oracle/signature|report/(bug|live))/(?!Grammar).*\\.java";

  private SeededFaults() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("seeded-faults");
    try {
      String classPath = System.getProperty("java.class.path");
      List<String> sites = new ArrayList<>();
      List<String> words =
          new ArrayList<>(List.of("-nowarn", "-proc:none", "-cp", classPath, "-d", "" + scratch));
      try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
        for (Path file : files.filter(f -> f.toString().matches(HARMLESS)).sorted().toList()) {
          Path copy = scratch.resolve(file);
          Files.createDirectories(copy.getParent());
          words.add(Files.writeString(copy, seed(file, sites)).toString());
        }
      }
      JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
      if (compiler.run(null, null, null, words.toArray(String[]::new)) != 0) {
        throw new IOException("the seeded source does not compile");
      }
      new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin/java").toString(),
              "-ea",
              "-Xmx600m",
              "-XX:+UseSerialGC",
              "-XX:TieredStopAtLevel=1",
              "-cp",
              scratch + File.pathSeparator + classPath,
              FaultMatrix.class.getName(),
              Files.write(scratch.resolve("sites"), sites).toString(),
              args[0])
          .inheritIO()
          .start()
          .waitFor();
    } finally {
      FileUtils.deleteDirectory(scratch.toFile());
    }
  }

  /** The file with its switches, whose places are added to the sites. */
  private static String seed(Path file, List<String> sites) throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var source = compiler.getStandardFileManager(null, null, UTF_8).getJavaFileObjects(file);
    JavacTask task = (JavacTask) compiler.getTask(null, null, null, null, null, source);
    CompilationUnitTree unit = task.parse().iterator().next();
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    StringBuilder text = new StringBuilder(Files.readString(file));
    SortedMap<Integer, String> insertions = new TreeMap<>((a, b) -> b - a);
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitIf(IfTree tree, Void none) {
        negate(tree.getCondition());
        return super.visitIf(tree, none);
      }

      @Override
      public Void visitConditionalExpression(ConditionalExpressionTree tree, Void none) {
        negate(tree.getCondition());
        return super.visitConditionalExpression(tree, none);
      }

      private void negate(Tree condition) {
        int start = (int) positions.getStartPosition(unit, condition);
        int end = (int) positions.getEndPosition(unit, condition);
        // A condition that binds a variable cannot be negated.
        if (!text.substring(start, end).matches("(?s).*( instanceof | = ).*")) {
          String flip = "(" + FaultMatrix.class.getName() + ".isOn(" + sites.size() + ") ^ (";
          insertions.merge(start, flip, String::concat);
          insertions.merge(end, "))", String::concat);
          sites.add(file + "\t" + unit.getLineMap().getLineNumber(start));
        }
      }
    }.scan(unit, null);
    insertions.forEach((at, insertion) -> text.insert(at.intValue(), insertion));
    return text.toString();
  }
}
