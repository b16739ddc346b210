package dev.ddmin.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ddmin.input.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What ddmin knows about a language. It is all data: a table named {@code NAME.table} beside this
 * class, whose keys {@code docs/languages.md} explains.
 */
public final class Language {
  /** Every name, in the order in which contents are tried: the more telling hints first. */
  public static final List<String> NAMES =
      List.of(
          "json",
          "smtlib",
          "llvm",
          "html",
          "bash",
          "go",
          "rust",
          "java",
          "cpp",
          "c",
          "python",
          "typescript",
          "javascript",
          "sql",
          "css",
          "yaml",
          "none");

  private static final Map<String, Language> LOADED = new ConcurrentHashMap<>();
  private static final int HINT_BYTES = 1 << 14;

  /** No grammar: strings, comments, brackets, tags, separators and indentation alone. */
  public static final Language NONE = named("none");

  /** A shorter way to write what the pattern matches at the start of a node. */
  public record Rewrite(Pattern pattern, String replacement) {}

  private final String name;
  private final Map<String, List<String>> rows = new HashMap<>();
  private final Map<String, Pattern> patterns = new ConcurrentHashMap<>();
  private final Map<String, Map<String, Boolean>> matches = new ConcurrentHashMap<>();
  private final Map<String, List<String>> stubs = new ConcurrentHashMap<>();
  private final List<Rewrite> rewrites = new ArrayList<>();

  private Language(String name) {
    this.name = name;
    read(name, true);
    for (String row : rows("rewrite")) {
      String[] sides = row.split(" +-->", 2);
      rewrites.add(new Rewrite(Pattern.compile(sides[0], Pattern.DOTALL), sides[1].strip()));
    }
  }

  /** The language of one of the {@link #NAMES}. */
  public static Language named(String name) {
    return LOADED.computeIfAbsent(name, Language::new);
  }

  /** Chooses by the file's extension, then by its content. */
  public static Language detect(String fileName, Bytes content) {
    int dot = fileName.lastIndexOf('.');
    String extension = dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
    String head = content.latin1(0, Math.min(content.length(), HINT_BYTES));
    List<Language> all = NAMES.stream().map(Language::named).toList();
    Optional<Language> byName = all.stream().filter(l -> l.is("files", extension)).findFirst();
    if (byName.isEmpty()) {
      return head.indexOf('\0') >= 0
          ? NONE
          : all.stream().filter(l -> l.hints(head)).findFirst().orElse(NONE);
    }
    // C and C++ share ".h", so the content may name a dialect of what the extension names.
    Language base = byName.get();
    return all.stream()
        .filter(l -> l.is("shares", extension) && l.hints(head))
        .findFirst()
        .orElse(base);
  }

  /** The tree-sitter class that holds the grammar, without its prefix. */
  Optional<String> grammar() {
    return one("grammar");
  }

  /** The name of the style in which results are laid out. */
  public Optional<String> layout() {
    return one("layout");
  }

  public boolean declaresNames() {
    return !rows("declares").isEmpty();
  }

  /** Whether an import or a local variable that nothing uses is an error. */
  public boolean forbidsUnused() {
    return one("unused").isPresent();
  }

  /** How to write some value of a type, with {@code TYPE} in the type's place. */
  public List<String> typedValues() {
    return rows("typed");
  }

  /** What stands in a block that may not be empty. */
  public Optional<String> filler() {
    return one("filler");
  }

  /** The smallest texts that can stand in for a node of this kind, the likeliest first. */
  public List<String> stubs(String kind) {
    return stubs.computeIfAbsent(
        kind,
        k ->
            rows("stub").stream()
                .map(row -> row.split(" +", 2))
                .filter(row -> k.matches(row[0]))
                .map(row -> row[1])
                .toList());
  }

  /** The words that stubs and rewrites may bring into a text. */
  public List<String> keywords() {
    return Stream.concat(
            rows("stub").stream().map(row -> row.split(" +", 2)[1]),
            rewrites.stream().map(Rewrite::replacement))
        .flatMap(text -> Stream.of(text.split("[^a-zA-Z]+")))
        .filter(word -> word.length() > 1)
        .toList();
  }

  public List<Rewrite> rewrites() {
    return List.copyOf(rewrites);
  }

  /** The text with blanks in place of what the grammar is known to stumble over. */
  Bytes forGrammar(Bytes text) {
    if (rows("hide").isEmpty()) {
      return text;
    }
    StringBuilder shown = new StringBuilder(text.latin1());
    for (Matcher hidden = pattern("hide").matcher(shown.toString()); hidden.find(); ) {
      for (int at = hidden.start(hidden.groupCount()); at < hidden.end(); at++) {
        shown.setCharAt(at, ' ');
      }
    }
    return Bytes.ofLatin1(shown.toString());
  }

  /** Whether a list of this kind may hold no code but in its declarations. */
  public boolean holdsDeclarationsOnly(String kind) {
    return is("nocode", kind);
  }

  /** The characters beside letters, digits and underscores that words may hold. */
  String letters() {
    return one("letters").orElse("");
  }

  boolean isSequence(String kind) {
    return is("sequence", kind);
  }

  boolean isFixed(String kind) {
    return is("fixed", kind);
  }

  boolean isOpaque(String kind) {
    return is("opaque", kind);
  }

  boolean declares(Node word) {
    String place = word.parent().kind() + "." + word.field();
    return is("declares", place) || is("declares", word.parent().parent().kind() + ">" + place);
  }

  /** Whether names declared inside a statement that starts so are visible outside it. */
  boolean isOpen(String start) {
    return pattern("open").matcher(start).lookingAt();
  }

  List<String> rows(String key) {
    return rows.getOrDefault(key, List.of());
  }

  @Override
  public String toString() {
    return name;
  }

  private Optional<String> one(String key) {
    return rows(key).stream().reduce((earlier, later) -> later);
  }

  private boolean hints(String head) {
    return pattern("hint").matcher(head).find();
  }

  private boolean is(String key, String subject) {
    return matches
        .computeIfAbsent(key, k -> new ConcurrentHashMap<>())
        .computeIfAbsent(subject, s -> pattern(key).matcher(s).matches());
  }

  private Pattern pattern(String key) {
    return patterns.computeIfAbsent(
        key,
        k ->
            Pattern.compile(
                rows(k).isEmpty() ? "(?!)" : String.join("|", rows(k)), Pattern.MULTILINE));
  }

  private void read(String table, boolean own) {
    try (InputStream in = Language.class.getResourceAsStream(table + ".table")) {
      String text = new String(in.readAllBytes(), UTF_8);
      for (String line : text.lines().filter(l -> !l.isBlank() && !l.startsWith("#")).toList()) {
        String[] row = line.split(" +", 2);
        if (row[0].equals("like")) {
          read(row[1], false);
        } else if (own || !List.of("files", "hint").contains(row[0])) {
          rows.computeIfAbsent(row[0], key -> new ArrayList<>()).add(row[1]);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
