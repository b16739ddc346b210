package dev.ddmin.cli.session;

import dev.ddmin.output.Outputs;
import dev.ddmin.report.Console;
import dev.ddmin.report.Statistics;
import dev.ddmin.report.Summary;
import dev.ddmin.report.bug.BugReportModel;
import java.io.InputStream;
import java.util.Optional;

/**
 * What one command has of the world, and where it records what it did.
 *
 * @param dossier present with {@code --report}
 */
public record Context(
    InputStream in,
    Console console,
    Interruption interruption,
    Outputs outputs,
    Statistics statistics,
    Summary summary,
    Optional<BugReportModel> dossier) {}
