package dev.ddmin.syntax;

import dev.ddmin.input.Binary;
import dev.ddmin.input.Bytes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What ddmin knows about a language. It comes from a table named {@code NAME.table} beside this
 * class, whose keys {@code docs/languages.md} explains.
 */
public final class Language {
  /** Every name, in the order in which contents are tried: the more telling hints first. */
  public static final List<String> NAMES =
      List.of(
          "json",
          "smtlib",
          "llvm",
          "php",
          "html",
          "bash",
          "csharp",
          "kotlin",
          "swift",
          "go",
          "rust",
          "java",
          "cpp",
          "c",
          "ruby",
          "python",
          "lua",
          "typescript",
          "tsx",
          "javascript",
          "sql",
          "css",
          "yaml",
          "csv",
          "markdown",
          "none");

  private static final Map<String, Language> LOADED = new ConcurrentHashMap<>();
  private static final int HINT_BYTES = 1 << 14;

  /** No grammar: strings, comments, brackets, tags, separators and indentation alone. */
  public static final Language NONE = named("none");

  /** A shorter way to write what the pattern matches at the start of a node. */
  public record Rewrite(Pattern pattern, String replacement) {}

  /**
   * How one file includes another. The groups of the pattern may be used in the rest.
   *
   * @param paths where the file may be
   * @param replacement what stands for the directive, with {@code TEXT} in the file's place
   */
  public record Include(Pattern directive, List<String> paths, String replacement) {}

  private final String name;
  private final Table table;
  private final Map<TableKey, Pattern> patterns = new ConcurrentHashMap<>();
  private @Nullable Selectors selectors;
  private @Nullable List<Rewrite> rewrites;

  private Language(String name) {
    this.name = name;
    this.table = new Table(name, Table.resource(name));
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
    Optional<Language> byName =
        all.stream().filter(l -> l.is(TableKey.FILES, extension)).findFirst();
    if (byName.isEmpty()) {
      return Binary.hasNul(content, HINT_BYTES)
          ? NONE
          : all.stream().filter(l -> l.hints(head)).findFirst().orElse(NONE);
    }
    // C and C++ share ".h", so the content may name a dialect of what the extension names.
    Language base = byName.get();
    return all.stream()
        .filter(l -> l.is(TableKey.SHARES, extension) && l.hints(head))
        .findFirst()
        .orElse(base);
  }

  /** The language with this name or extension, in any letter case. */
  static Optional<Language> called(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return NAMES.stream()
        .map(Language::named)
        .filter(l -> l.name.equals(lower) || l.is(TableKey.FILES, lower))
        .findFirst();
  }

  /** Whether files of the other language may be this one's, as C's headers may be C++. */
  public boolean includes(Language other) {
    return is(TableKey.SHARES, other.name);
  }

  /** The tree-sitter class that holds the grammar, without its prefix. */
  Optional<String> grammar() {
    return table.last(TableKey.GRAMMAR);
  }

  /** The name of ddmin's own parser for it. */
  Optional<String> reader() {
    return table.last(TableKey.READER);
  }

  /** The name of what makes an edited text whole again. */
  public Optional<String> repair() {
    return table.last(TableKey.REPAIR);
  }

  /** The name of the format in which it holds rows and columns. */
  public Optional<String> tables() {
    return table.last(TableKey.TABLES);
  }

  /** How it marks off code in other languages. */
  Optional<String> embeds() {
    return table.last(TableKey.EMBEDS);
  }

  /** The names of the passes that it gets beside the general ones; {@code -name} drops one. */
  public List<String> passes() {
    return table.rows(TableKey.PASSES).stream().flatMap(row -> Stream.of(row.split(" +"))).toList();
  }

  /** How results are laid out; empty if it is no source code. */
  public Optional<Layout> layout() {
    return table.last(TableKey.LAYOUT).map(Layout::named);
  }

  public boolean declaresNames() {
    return !table.rows(Category.DECLARES.key()).isEmpty();
  }

  /** Whether an import or a local variable that nothing uses is an error. */
  public boolean forbidsUnused() {
    return table.last(TableKey.UNUSED).isPresent();
  }

  /** Whether a name alone may mean a member that is declared elsewhere, such as in a base. */
  boolean inheritsNames() {
    return table.last(TableKey.INHERITED).isPresent();
  }

  /** Whether a program starts at a function of this name. */
  public boolean isEntry(String word) {
    return is(TableKey.ENTRY, word);
  }

  /** Whether what has this name is used without being named, as a constructor is. */
  public boolean isImplicit(String word) {
    return is(TableKey.IMPLICIT, word);
  }

  /** Whether constructors have this name, where they do not have their class's. */
  public boolean isConstructor(String word) {
    return is(TableKey.CONSTRUCTOR, word);
  }

  /** Whether this is how a method calls its own object. */
  public boolean isSelf(String word) {
    return is(TableKey.SELF, word);
  }

  /** How to write some value of a type, with {@code TYPE} in the type's place. */
  public List<String> instances() {
    return table.rows(TableKey.INSTANCE);
  }

  /** How to make an object, with {@code TYPE} in its class's place. */
  public Optional<String> construction() {
    return table.last(TableKey.CONSTRUCT);
  }

  /** A function that is always there, and takes any one argument. */
  public Optional<String> anyCallee() {
    return table.last(TableKey.CALLEE);
  }

  /** How to declare a parameter, with {@code TYPE} and {@code NAME} in their places. */
  public Optional<String> parameter() {
    return table.last(TableKey.PARAMETER);
  }

  public String integerType() {
    return table.last(TableKey.INTEGER).orElse("int");
  }

  /** The word that turns a parameter's declaration into a local variable's. */
  public Optional<String> localWord() {
    return table.last(TableKey.LOCAL);
  }

  /** The word for a member without an object, where nothing may stand outside a class. */
  public Optional<String> staticWord() {
    return table.last(TableKey.STATIC);
  }

  /** The word that a method needs in front to be a function. */
  public Optional<String> functionWord() {
    return table.last(TableKey.FUNCTION);
  }

  /** What stands in a block that may not be empty. */
  public Optional<String> filler() {
    return table.last(TableKey.FILLER);
  }

  /** Matches noise that is no node of the grammar. */
  public Pattern clutter() {
    return pattern(TableKey.CLUTTER);
  }

  /** The words that stubs and rewrites may bring into a text. */
  public List<String> keywords() {
    return Stream.concat(table.rows(TableKey.STUB).stream(), table.rows(TableKey.REWRITE).stream())
        .flatMap(row -> Stream.of(Table.sides(row).get(1).split("[^a-zA-Z]+")))
        .filter(word -> word.length() > 1)
        .toList();
  }

  public synchronized List<Rewrite> rewrites() {
    if (rewrites == null) {
      rewrites =
          table.rows(TableKey.REWRITE).stream()
              .map(Table::sides)
              .map(row -> new Rewrite(Pattern.compile(row.get(0), Pattern.DOTALL), row.get(1)))
              .toList();
    }
    return rewrites;
  }

  public Optional<Include> include() {
    return table
        .last(TableKey.INCLUDE)
        .map(Table::sides)
        .map(
            row -> {
              List<String> rest = Table.sides(row.get(1));
              Pattern directive = Pattern.compile(row.get(0), Pattern.MULTILINE);
              return new Include(directive, List.of(rest.get(0).split(" +")), rest.get(1));
            });
  }

  /** The text with blanks in place of what the grammar is known to stumble over. */
  Bytes forGrammar(Bytes text) {
    if (table.rows(TableKey.HIDE).isEmpty()) {
      return text;
    }
    StringBuilder shown = new StringBuilder(text.latin1());
    for (Matcher hidden = pattern(TableKey.HIDE).matcher(shown.toString()); hidden.find(); ) {
      for (int at = hidden.start(); at < hidden.end(); at++) {
        shown.setCharAt(at, ' ');
      }
    }
    return Bytes.ofLatin1(shown.toString());
  }

  /** The characters beside letters, digits and underscores that words may hold. */
  String letters() {
    return table.last(TableKey.LETTERS).orElse("");
  }

  /** What the selectors say above the root. */
  synchronized Selectors.Match selectors() {
    if (selectors == null) {
      selectors = new Selectors(table);
    }
    return selectors.start;
  }

  /** Whether names declared inside a statement that starts so are visible outside it. */
  boolean isOpen(String start) {
    return pattern(TableKey.OPEN).matcher(start).lookingAt();
  }

  /** Whether a statement that starts so must have all its members, as for an interface. */
  boolean isComplete(String start) {
    return pattern(TableKey.COMPLETE).matcher(start).lookingAt();
  }

  List<String> rows(TableKey key) {
    return table.rows(key);
  }

  /** The name that {@code --language} takes. */
  @Override
  public String toString() {
    return name;
  }

  private boolean hints(String head) {
    return pattern(TableKey.HINT).matcher(head).find();
  }

  private boolean is(TableKey key, String subject) {
    return pattern(key).matcher(subject).matches();
  }

  private Pattern pattern(TableKey key) {
    return patterns.computeIfAbsent(
        key,
        k ->
            Pattern.compile(
                rows(k).isEmpty() ? "(?!)" : String.join("|", rows(k)), Pattern.MULTILINE));
  }
}
