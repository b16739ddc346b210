/** Writes results, diffs, summaries and progress. */
@NullMarked
package dev.ddmin.report;

import org.jspecify.annotations.NullMarked;
