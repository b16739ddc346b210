package dev.ddmin.report;

import dev.ddmin.core.Difference;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.FileChange.Version;
import dev.ddmin.input.Patch;
import dev.ddmin.input.settings.KeyChange;
import dev.ddmin.message.Text;
import dev.ddmin.output.GitDiff;
import dev.ddmin.process.Shell;
import dev.ddmin.report.bug.BugReportModel.Section;
import dev.ddmin.session.Status;
import dev.ddmin.workflow.isolate.IsolateResult;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the result of an isolation. */
public final class IsolateReport {
  private static final int KEYS_SHOWN = 10;
  private static final int VALUE_LENGTH = 200;

  private IsolateReport() {}

  public static Status tell(IsolateResult result, Reporter reporter) throws IOException {
    if (result instanceof IsolateResult.OfFiles files) {
      tellPair(files, reporter);
    } else {
      tellPatch((IsolateResult.OfTrees) result, reporter);
    }
    return result.conclusion().status();
  }

  private static void tellPair(IsolateResult.OfFiles result, Reporter reporter) throws IOException {
    Difference<Bytes> pair = result.pair();
    String name = result.original().name();
    reporter.print(result.diff());
    reporter
        .model()
        .ifPresent(
            model -> {
              model.title("The smallest difference between passing and failing");
              model.isolated(name, pair);
            });
    reporter
        .summary
        .put("originalBytes", result.original().bytes().length())
        .put("passingBytes", pair.passing().length())
        .put("failingBytes", pair.failing().length());
    reporter.conclude(result.conclusion());
    result.keys().ifPresent(keys -> tellKeys(keys, reporter));
    if (result.keys().orElse(List.of()).isEmpty()) {
      reporter.showDifference(pair);
    }
    String sizes =
        String.format(
            "%s pass, %s fail",
            Text.count(pair.passing().length(), "byte"),
            Text.count(pair.failing().length(), "byte"));
    reporter.announce(sizes, result.output(), result.minimalBy(), "", result.conclusion().status());
  }

  private static void tellKeys(List<KeyChange> keys, Reporter reporter) {
    reporter.summary.put("keys", keys);
    if (keys.isEmpty()) {
      reporter.notice("no key is to blame: the sides differ only in how they are written");
    }
    keys.stream().limit(KEYS_SHOWN).forEach(key -> reporter.notice(describe(key)));
    if (keys.size() > KEYS_SHOWN) {
      reporter.notice("and " + Text.count(keys.size() - KEYS_SHOWN, "more key"));
    }
  }

  /** For example {@code pool.min: 1 -> 20}. */
  private static String describe(KeyChange key) {
    return key.path()
        + ": "
        + (Objects.equals(key.passing(), key.failing())
            ? "moved"
            : inOneLine(key.passing()) + " -> " + inOneLine(key.failing()));
  }

  private static String inOneLine(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return value == null ? "(absent)" : "(empty)";
    }
    String line = Text.clip(value.replaceAll("\n\\s*", " "), VALUE_LENGTH);
    return line.endsWith(" ") || line.endsWith("\t") ? line + "(ends in a blank)" : line;
  }

  private static void tellPatch(IsolateResult.OfTrees result, Reporter reporter)
      throws IOException {
    Patch patch = result.patch();
    reporter.print(result.diff());
    if (!GitDiff.notes(patch).isEmpty()) {
      reporter.notice("git apply skips the changes in the patch's # lines; make those by hand");
    }
    result
        .subdirectory()
        .ifPresent(
            path ->
                reporter.notice(
                    "git takes a patch's paths from the top of the repository, so apply this one"
                        + " with: git apply "
                        + Shell.quote("--directory=" + path)));
    reporter.summary.put(
        "files",
        patch.effects().stream()
            .flatMap(effect -> Stream.concat(effect.before().stream(), effect.after().stream()))
            .map(Version::path)
            .distinct()
            .toList());
    reporter
        .model()
        .ifPresent(
            model -> {
              model.title("The smallest patch that makes it fail");
              model.patch(patch, result.diff());
              model.quote("Applies to", result.base());
              model.remark(Section.COMMAND, "In the passing version, with the patch applied.");
            });
    reporter.conclude(result.conclusion());
    reporter.announce(
        Text.changes(patch), result.output(), result.minimalBy(), "", result.conclusion().status());
  }
}
