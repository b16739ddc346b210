package dev.ddmin.cli.command;

import dev.ddmin.report.Console;
import dev.ddmin.session.Interruption;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * What a command has of the process that it runs in.
 *
 * @param journals the directory in which searches are kept for resuming
 */
public record Environment(
    InputStream in, Console console, Interruption interruption, Path journals) {}
