package dev.ddmin.oracle;

import dev.ddmin.core.Outcome;
import dev.ddmin.process.Command;
import dev.ddmin.process.Execution;

/** One run of the oracle: its outcome, and the last command that it came to. */
public record Trial(Outcome outcome, Invocation invocation, Command command, Execution execution) {}
