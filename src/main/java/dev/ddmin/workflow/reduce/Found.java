package dev.ddmin.workflow.reduce;

import dev.ddmin.input.Unit;
import java.util.List;

/** A failing candidate, and the units in which a search found it minimal. */
record Found<C>(C candidate, List<Unit> minimalBy) {}
