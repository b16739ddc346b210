package dev.ddmin.engine;

import dev.ddmin.core.Outcome;
import java.time.Duration;

/** What a finished run showed, and how long it took. */
public record Verdict(Outcome outcome, Duration time) {}
