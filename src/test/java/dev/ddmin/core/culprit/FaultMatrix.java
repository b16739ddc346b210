package dev.ddmin.core.culprit;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.discovery.ClassNameFilter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

/**
 * Switches the faults of {@link SeededFaults} on in a random order, and runs the quick unit tests
 * that reach each. It prints a line for each test, and then one for each fault that is caught: its
 * file, its line, and the numbers of the tests that fail.
 */
public final class FaultMatrix {
  private static final String IN_PROCESS =
      "dev\\.ddmin\\.(core|input|reduce|isolate|syntax|oracle\\.signature|report|store|request)\\..*Test";
  private static final long QUICK_MILLIS = 250;
  private static final long HANG_MILLIS = 3000;

  private static final BitSet REACHED = new BitSet();
  private static volatile int fault = -1;
  private static volatile long deadline = Long.MAX_VALUE;
  private static int calls;

  private record Test(String name, DiscoverySelector selector, BitSet reach) {}

  private FaultMatrix() {}

  /** The seeded code asks this at each condition. A fault that makes a test hang is caught too. */
  public static boolean isOn(int site) {
    if (++calls % 1024 == 0 && System.currentTimeMillis() > deadline) {
      throw new AssertionError("out of time");
    }
    if (fault < 0) {
      REACHED.set(site);
    }
    return site == fault;
  }

  public static void main(String[] args) throws IOException {
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    List<String> sites = Files.readAllLines(Path.of(args[0]));
    Launcher launcher = LauncherFactory.create();
    List<Test> tests = quickTests(launcher);
    tests.forEach(test -> out.println(test.name));
    List<Integer> order = new ArrayList<>(IntStream.range(0, sites.size()).boxed().toList());
    Collections.shuffle(order, new Random(2026));
    int tried = 0;
    for (; tried < order.size() && cpuMillis() < 1000 * Long.parseLong(args[1]); tried++) {
      int site = order.get(tried);
      List<Integer> failing =
          IntStream.range(0, tests.size())
              .filter(i -> tests.get(i).reach.get(site))
              .filter(i -> !passes(launcher, tests.get(i).selector, site))
              .boxed()
              .toList();
      // What an earlier fault has left in a static field is not this one's doing.
      if (!failing.isEmpty() && passes(launcher, tests.get(failing.get(0)).selector, -1)) {
        out.println(
            sites.get(site) + "\t" + failing.stream().map(String::valueOf).collect(joining(" ")));
      }
    }
    System.err.println("tried " + tried + " of " + sites.size() + " faults");
    System.exit(0);
  }

  private static List<Test> quickTests(Launcher launcher) {
    TestPlan plan =
        launcher.discover(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(DiscoverySelectors.selectPackage("dev.ddmin"))
                .filters(ClassNameFilter.includeClassNamePatterns(IN_PROCESS))
                .build());
    Map<String, DiscoverySelector> all = new TreeMap<>();
    plan.getRoots().stream()
        .flatMap(root -> plan.getDescendants(root).stream())
        .forEach(
            test -> {
              if (test.getSource().orElse(null) instanceof MethodSource method) {
                all.put(
                    method.getClassName() + "#" + method.getMethodName(),
                    DiscoverySelectors.selectUniqueId(test.getUniqueId()));
              }
            });
    List<Test> quick = new ArrayList<>();
    all.forEach(
        (name, selector) -> {
          REACHED.clear();
          long start = cpuMillis();
          if (passes(launcher, selector, -1) && cpuMillis() - start <= QUICK_MILLIS) {
            quick.add(new Test(name, selector, (BitSet) REACHED.clone()));
          }
        });
    System.err.println(quick.size() + " of " + all.size() + " tests are quick");
    return quick;
  }

  private static boolean passes(Launcher launcher, DiscoverySelector test, int site) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    fault = site;
    deadline = System.currentTimeMillis() + HANG_MILLIS;
    try {
      launcher.execute(LauncherDiscoveryRequestBuilder.request().selectors(test).build(), listener);
      return listener.getSummary().getTotalFailureCount() == 0;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }

  private static long cpuMillis() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
  }
}
