package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Unit;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;

/** One {@link GrammarServer} process. After an exception it is of no more use. */
final class Grammar implements AutoCloseable {
  static final String ERROR = "ERROR";

  /** A text's root node, and the number of syntax errors in it. */
  record Parse(Node root, int errors) {}

  private record Symbol(String kind, boolean named) {}

  private final Process process;
  private final DataInputStream in;
  private final DataOutputStream out;
  private final List<Symbol> symbols = new ArrayList<>();
  private final List<String> fields = new ArrayList<>(List.of(""));

  Grammar(String name) throws IOException {
    // The binding unpacks its native libraries into files, which it removes only at a clean exit.
    String temp = System.getenv().getOrDefault("TMPDIR", "");
    Path parent = Path.of(temp.isEmpty() ? System.getProperty("java.io.tmpdir") : temp);
    Path libraries = Files.createTempDirectory(parent, "ddmin-grammar");
    try {
      process = start(name, libraries);
      in = new DataInputStream(new BufferedInputStream(process.getInputStream(), 1 << 16));
      out = new DataOutputStream(process.getOutputStream());
      readVocabulary();
    } finally {
      FileUtils.deleteQuietly(libraries.toFile());
    }
  }

  private void readVocabulary() throws IOException {
    try {
      for (int left = in.readInt(); left > 0; left--) {
        symbols.add(new Symbol(in.readUTF(), in.readBoolean()));
      }
      for (int left = in.readInt(); left > 0; left--) {
        fields.add(in.readUTF());
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  private static Process start(String name, Path libraries) throws IOException {
    String language = "org.treesitter.TreeSitter" + name;
    ProcessBuilder server =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xmx128m",
            // A crash is expected now and then: it must leave no file and print nothing.
            "-XX:+SuppressFatalErrorMessage",
            "-XX:-CreateCoredumpOnCrash",
            "-Xlog:disable",
            // Ctrl-\ reaches it too, and has it print its threads.
            "-XX:+DisplayVMOutputToStderr",
            "--enable-native-access=ALL-UNNAMED",
            "-Djava.io.tmpdir=" + libraries,
            "-cp",
            classPath(
                GrammarServer.class.getName(),
                FileUtils.class.getName(),
                "org.treesitter.TSParser",
                language),
            GrammarServer.class.getName(),
            language,
            libraries.toString());
    // An agent or a log that these ask for would write into the answers.
    server
        .environment()
        .keySet()
        .removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    // Some grammars read memory that they never set. With these, glibc hands it out zeroed.
    server.environment().put("MALLOC_PERTURB_", "255");
    server.environment().put("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0");
    return server.redirectError(ProcessBuilder.Redirect.DISCARD).start();
  }

  /** Where these classes come from. In a library's host, that need not be the class path. */
  private static String classPath(String... classes) throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    for (String name : classes) {
      try {
        CodeSource source =
            Class.forName(name, false, Grammar.class.getClassLoader())
                .getProtectionDomain()
                .getCodeSource();
        File file = source == null ? null : FileUtils.toFile(source.getLocation());
        if (file == null) {
          throw new IOException(name + " is in no file of its own");
        }
        entries.add(file.getPath());
      } catch (ClassNotFoundException | LinkageError e) {
        throw new IOException(name + " is missing", e);
      }
    }
    return String.join(File.pathSeparator, entries);
  }

  int countErrors(Bytes text) throws IOException {
    return request(text, false);
  }

  Parse parse(Bytes text, Selectors.Match selectors) throws IOException {
    int errors = request(text, true);
    // For each depth, the finished nodes that wait for their parent.
    List<List<Node>> waiting = new ArrayList<>();
    // The depths at which a node lacks its semicolon: it is only half of something.
    BitSet unfinished = new BitSet();
    while (true) {
      int depth = in.readInt();
      int id = in.readUnsignedShort();
      Symbol symbol = id < symbols.size() ? symbols.get(id) : new Symbol(ERROR, true);
      String field = fields.get(in.readUnsignedShort());
      int start = in.readInt();
      int end = Math.min(in.readInt(), text.length());
      while (waiting.size() <= depth + 1) {
        waiting.add(new ArrayList<>());
      }
      List<Node> children = waiting.get(depth + 1);
      if (depth == 0) {
        List<Node> top = spliced(children, selectors.child(symbol.kind, field));
        return new Parse(new Node(symbol.kind, true, 0, text.length(), top), errors);
      }
      while (start < end && Unit.isBlank(text.at(start))) {
        start++;
      }
      while (start < end && Unit.isBlank(text.at(end - 1))) {
        end--;
      }
      if (start == end && symbol.kind.equals(";")) {
        unfinished.set(depth - 1);
      } else if (start < end) {
        String kind = unfinished.get(depth) ? ERROR : symbol.kind;
        Selectors.Match match = selectors.child(kind, field);
        Node node =
            new Node(kind, symbol.named, start, end, gathered(spliced(children, match), match));
        node.field = field;
        waiting.get(depth).add(node);
      }
      children.clear();
      unfinished.clear(depth);
    }
  }

  private static List<Node> spliced(List<Node> children, Selectors.Match parent) {
    List<Node> all = new ArrayList<>(children.size());
    for (Node child : children) {
      if (!child.isLeaf()
          && parent.child(child.kind(), child.field).categories.contains(Category.SPLICE)) {
        all.addAll(child.children());
      } else {
        all.add(child);
      }
    }
    return all;
  }

  private static List<Node> gathered(List<Node> children, Selectors.Match parent) {
    if (parent.categories.contains(Category.GATHER)) {
      List<String> kinds = children.stream().map(Node::kind).toList();
      int open = kinds.indexOf("(");
      int close = kinds.indexOf(")");
      if (0 <= open && open < close) {
        children.set(open, Node.over("brackets", children.subList(open, close + 1)));
        children.subList(open + 1, close + 1).clear();
      }
    }
    return children;
  }

  private int request(Bytes text, boolean wantsNodes) throws IOException {
    out.writeBoolean(wantsNodes);
    out.writeInt(text.length());
    text.writeTo(out);
    out.flush();
    return in.readInt();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
