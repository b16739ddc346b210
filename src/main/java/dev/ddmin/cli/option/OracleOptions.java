package dev.ddmin.cli.option;

import dev.ddmin.cli.option.Converters.Size;
import dev.ddmin.request.OracleSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say how a candidate is tested. They mean the same in every command. */
public final class OracleOptions {
  @Option(
      names = "--oracle",
      paramLabel = "TEST",
      description = "A script, or shell code, that exits 0 while the bug is there.")
  private @Nullable String test;

  @Mixin private final FailureOptions failure = new FailureOptions();

  @Option(
      names = "--valid",
      paramLabel = "SNIPPET",
      description = "A candidate that this rejects is unresolved.")
  private @Nullable String valid;

  @Option(
      names = "--setup",
      paramLabel = "SNIPPET",
      description = "A build step. If it fails, the candidate is unresolved.")
  private @Nullable String setup;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "For one run; 0 for none. Default: 10 times the best so far, 2s at least.")
  private @Nullable Duration timeout;

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      description = "A run that uses more is killed, and unresolved.")
  private Size memoryLimit = new Size(0);

  @Option(
      names = "--with",
      paramLabel = "PATH",
      description = "A helper file or directory that each run gets. Repeatable.")
  private List<Path> with = new ArrayList<>();

  @Option(names = "--cwd", paramLabel = "DIR", description = "Run there, not in scratch.")
  private @Nullable Path cwd;

  @Option(
      names = "--flaky",
      description = "The failure shows only on some runs. On by itself once that is seen.")
  private boolean flaky;

  @Option(
      names = "--unconfined",
      description = "Runs may change any file that you may, and gain privileges, as with sudo.")
  private boolean unconfined;

  public boolean isScript() {
    return test != null;
  }

  /** For a command whose own flag gives the code that is run. */
  public void useScript(String code) {
    test = code;
  }

  /** The program is the words after {@code --}. */
  public OracleSpec spec(List<String> program, boolean takesWords) {
    return new OracleSpec(
        test,
        program,
        failure.spec(),
        valid,
        setup,
        timeout,
        memoryLimit.bytes(),
        List.copyOf(with),
        cwd,
        flaky,
        unconfined,
        takesWords);
  }
}
