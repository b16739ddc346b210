package dev.ddmin.report.bug;

import dev.ddmin.core.Difference;
import dev.ddmin.engine.Event;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileTree;
import dev.ddmin.input.Patch;
import dev.ddmin.input.TreeDiff.Effect;
import dev.ddmin.message.Text;
import dev.ddmin.output.Diff;
import dev.ddmin.output.HexDump;
import dev.ddmin.report.bug.Exhibit.Listing;
import dev.ddmin.report.bug.Exhibit.Marked;
import dev.ddmin.report.bug.Exhibit.Remark;
import dev.ddmin.report.bug.Exhibit.SideBySide;
import dev.ddmin.session.Status;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What a bug report says. A command fills it in as it goes, in any order. */
public final class BugReportModel {
  private static final int FILES = 20;
  private static final int LARGEST = 4 << 20;

  /** The parts of a report, in their order. */
  public enum Section {
    SUSPECTS("Where to look"),
    RESULT("Result"),
    COMMAND("To reproduce"),
    OUTPUT("What happens"),
    DIFFERENCE("What makes it fail"),
    SURVIVORS("What survived of the original");

    final String heading;

    Section(String heading) {
      this.heading = heading;
    }
  }

  /** A line of the closing list. It is quoted if it may hold the user's text. */
  record Fact(String name, String value, boolean quoted) {}

  final Map<Section, List<Exhibit>> sections = new EnumMap<>(Section.class);
  final List<Fact> facts = new ArrayList<>();
  final List<BugReportModel> parts = new ArrayList<>();
  final Plot plot = new Plot();
  String title = "";
  String failure = "";
  private final Home home;

  private final boolean showsOriginal;
  private final Withheld withheld = new Withheld();

  /**
   * The paths of the user's home directory show as {@code ~}. Unless the report shows the original,
   * it has nothing of the input but the result, or an isolated change in its context.
   */
  public BugReportModel(List<String> homes, boolean showsOriginal) {
    this(new Home(homes), showsOriginal);
  }

  private BugReportModel(Home home, boolean showsOriginal) {
    this.home = home;
    this.showsOriginal = showsOriginal;
  }

  /** Adds a report within this one, for one of several bugs. */
  public BugReportModel addPart() {
    BugReportModel part = new BugReportModel(home, showsOriginal);
    parts.add(part);
    return part;
  }

  public boolean showsOriginal() {
    return showsOriginal;
  }

  public Bytes toMarkdown() {
    return Bytes.utf8(Markdown.of(this));
  }

  public Bytes toHtml() {
    return Bytes.utf8(Html.of(this));
  }

  /** A command gives the report its title once it has a result. */
  public boolean hasResult() {
    return !title.isEmpty();
  }

  /** The runs from now on follow those so far. */
  public void beginSession() {
    plot.beginSession();
  }

  /** Takes note of a run, whose size is in this unit. */
  public void accept(Event<?> event, String unit) {
    if (event instanceof Event.Ended<?> run && run.verdict().isPresent()) {
      plot.add(run.number(), run.size(), run.verdict().get().outcome(), unit);
    }
  }

  public void title(String ours) {
    title = ours;
  }

  public void failure(String signature) {
    failure = home.hide(signature);
  }

  public void fact(String name, String ours) {
    facts.add(new Fact(name, ours, false));
  }

  /** The claim holds only if the search was complete. */
  public void minimality(Status status, String claim) {
    fact("Minimality", status == Status.COMPLETE ? claim : "none, as the search was stopped early");
  }

  public void quote(String name, String text) {
    facts.add(new Fact(name, home.hide(text), true));
  }

  public void remark(Section section, String ours) {
    add(section, new Remark(ours));
  }

  /** Shows text that is only to be read. */
  public void text(Section section, String name, String remark, String language, String text) {
    add(
        section,
        new Listing(home.hide(name), remark, language, home.hide(Bytes.utf8(text)), false));
  }

  /** Shows what a command printed, but for the lines that quote what the report leaves out. */
  public void output(String name, String remark, String text) {
    text(Section.OUTPUT, name, remark, "text", withheld.from(text));
  }

  /** Shows a file so that the reader can have it back. */
  public void file(Section section, String name, String remark, Bytes content) {
    String extension = name.replaceFirst("(?s).*\\.([a-z][a-z0-9+]{0,9})$|.*", "$1");
    list(section, name, remark, extension, content);
  }

  /** Shows shell commands. */
  public void commands(String remark, String lines) {
    // Within quotes a tilde would be no home directory.
    text(
        Section.COMMAND,
        "",
        remark,
        "sh",
        home.hide(lines).replace(" '~/", " ~/'").replaceAll("(?m)^'~/", "~/'"));
  }

  /** Shows the change that was isolated in a file. The rest of that is original text. */
  public void isolated(String name, Difference<Bytes> pair) {
    if (showsOriginal) {
      file(Section.RESULT, name, "the failing side", pair.failing());
    } else {
      remark(Section.RESULT, "The change below. The rest of the input is not in this report.");
    }
    withholdAllButChanges(name, pair);
    difference(name, pair);
  }

  /** Shows how one file differs, as a diff and side by side. */
  void difference(String name, Difference<Bytes> pair) {
    if (isTooLarge(pair)) {
      remark(Section.DIFFERENCE, "The file is too large to compare here.");
      return;
    }
    Difference<Bytes> shown = hide(pair);
    compare(name, shown);
    boolean isBinary = Passage.isBinary(shown);
    if (!isBinary && (showsOriginal || !Passage.hasLongLines(shown))) {
      Bytes diff = Diff.unified(shown, "passing", "failing");
      add(Section.DIFFERENCE, new Listing(home.hide(name), "", "diff", diff, false));
      return;
    }
    // Whole dumps would differ in every row after an insertion.
    for (Passage passage : Passage.all(shown)) {
      Difference<Bytes> sides = passage.sides();
      Difference<Bytes> dumps =
          new Difference<>(
              Bytes.utf8(isBinary ? HexDump.of(sides.passing()) : sides.passing() + "\n"),
              Bytes.utf8(isBinary ? HexDump.of(sides.failing()) : sides.failing() + "\n"));
      String remark = PrintableText.join(isBinary ? "as hex dumps" : "an excerpt", passage.place());
      Bytes diff = Diff.unified(dumps, "passing", "failing");
      add(Section.DIFFERENCE, new Listing(home.hide(name), remark, "diff", diff, false));
    }
  }

  /** Shows lines of the program. */
  public void source(String name, String remark, List<SourceRow> rows) {
    List<SourceRow> shown = rows.stream().map(row -> row.with(home.hide(row.text()))).toList();
    add(Section.SUSPECTS, new Exhibit.Annotated(home.hide(name), remark, shown));
  }

  /** Shows the files in which two candidates of a reduction differ, and says whether it may. */
  public boolean nearMiss(Difference<FileTree> pair, FileTree result) {
    if (!showsOriginal && !(isMadeOf(pair.failing(), result) && isMadeOf(pair.passing(), result))) {
      return false;
    }
    if (!pair.failing().equals(result)) {
      remark(
          Section.DIFFERENCE,
          "This pair is from earlier in the search: nothing tried as close to the result passed.");
    }
    pair.failing().entries().keySet().stream()
        .filter(path -> !content(pair.passing(), path).equals(content(pair.failing(), path)))
        .limit(FILES)
        .forEach(
            path ->
                difference(
                    path,
                    new Difference<>(
                        content(pair.passing(), path), content(pair.failing(), path))));
    return true;
  }

  /** Shows a patch as the result, and its files side by side. */
  public void patch(Patch patch, Bytes diff) {
    list(Section.RESULT, "", "a patch, for git apply", "diff", diff);
    for (Effect effect : patch.effects().stream().limit(FILES).toList()) {
      Difference<Bytes> pair = effect.contents();
      if (!pair.passing().equals(pair.failing()) && !isTooLarge(pair)) {
        compare(effect.latest().path(), hide(pair));
      }
    }
    patch
        .effects()
        .forEach(effect -> withholdAllButChanges(effect.latest().path(), effect.contents()));
  }

  /** Shows the last of these versions, and where its bytes stood in the first. */
  public void reduction(List<FileTree> versions) {
    FileTree result = versions.get(versions.size() - 1);
    List<String> paths =
        result.entries().keySet().stream()
            .filter(path -> result.entries().subMap(path + "/", path + "0").isEmpty())
            .toList();
    for (String path : paths.subList(0, Math.min(paths.size(), FILES))) {
      FileTree.Entry entry = result.entry(path);
      if (entry.kind() == FileTree.Kind.DIRECTORY) {
        text(Section.RESULT, path + "/", "a directory", "", "");
        continue;
      }
      if (entry.kind() == FileTree.Kind.LINK) {
        text(Section.RESULT, path, "a symbolic link to", "", entry.content().toString());
        continue;
      }
      file(Section.RESULT, path, (entry.mode() & 0100) == 0 ? "" : "executable", entry.content());
      survivors(
          path,
          versions.stream()
              .map(tree -> tree.entries().get(path))
              .filter(Objects::nonNull)
              .map(FileTree.Entry::content)
              .toList());
    }
    if (paths.size() > FILES) {
      remark(Section.RESULT, "And " + Text.count(paths.size() - FILES, "more file") + ".");
    }
  }

  /** Shows the first of these versions, if it may, with what the last still has of it. */
  public void survivors(String name, List<Bytes> versions) {
    if (!showsOriginal) {
      return;
    }
    List<Bytes> shown =
        versions.stream().filter(v -> v.length() <= LARGEST).distinct().map(home::hide).toList();
    if (!shown.isEmpty() && versions.get(versions.size() - 1).length() <= LARGEST) {
      String remark =
          versions.get(0).length() <= LARGEST
              ? ""
              : "too large to show, so this is a later version";
      add(
          Section.SURVIVORS,
          new Marked(home.hide(name), remark, shown.get(0), Lineage.survivors(shown)));
    }
  }

  /** Shows both sides of a file, with what differs. */
  private void compare(String name, Difference<Bytes> pair) {
    List<Passage> passages = showsOriginal ? List.of(new Passage("", pair)) : Passage.all(pair);
    for (Passage passage : passages) {
      add(Section.DIFFERENCE, SideBySide.of(home.hide(name), passage));
    }
  }

  private void withholdAllButChanges(String name, Difference<Bytes> pair) {
    if (!showsOriginal) {
      withheld.add(name, pair.failing(), isTooLarge(pair) ? List.of() : Passage.all(pair));
    }
  }

  private Difference<Bytes> hide(Difference<Bytes> pair) {
    return new Difference<>(home.hide(pair.passing()), home.hide(pair.failing()));
  }

  private static boolean isTooLarge(Difference<Bytes> pair) {
    return Math.max(pair.passing().length(), pair.failing().length()) > LARGEST;
  }

  /** Whether a candidate has no text but the result's, and so nothing that the search removed. */
  private static boolean isMadeOf(FileTree candidate, FileTree result) {
    return candidate.entries().keySet().stream()
        .allMatch(path -> Passage.addsNoText(content(result, path), candidate.content(path)));
  }

  private static Bytes content(FileTree tree, String path) {
    return tree.entries().containsKey(path) ? tree.content(path) : Bytes.EMPTY;
  }

  private void list(Section section, String name, String remark, String language, Bytes content) {
    Bytes shown = home.hide(content);
    String caveat = shown.equals(content) ? "" : "a tilde stands for the home directory";
    add(
        section,
        new Listing(home.hide(name), PrintableText.join(remark, caveat), language, shown, true));
  }

  private void add(Section section, Exhibit exhibit) {
    sections.computeIfAbsent(section, empty -> new ArrayList<>()).add(exhibit);
  }
}
