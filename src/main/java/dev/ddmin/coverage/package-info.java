/**
 * Which lines a run executed. Each {@code Tool} turns one kind of coverage on through the run's
 * environment, and reads it back.
 */
@NullMarked
package dev.ddmin.coverage;

import org.jspecify.annotations.NullMarked;
