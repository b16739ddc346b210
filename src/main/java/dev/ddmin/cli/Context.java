package dev.ddmin.cli;

import dev.ddmin.report.Console;
import dev.ddmin.report.Statistics;
import dev.ddmin.report.Summary;
import java.io.InputStream;

/** What one command has of the world, and where it records what it did. */
record Context(
    InputStream in,
    Console console,
    Interruption interruption,
    Outputs outputs,
    Statistics statistics,
    Summary summary) {}
