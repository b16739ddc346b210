/** {@code ddmin locate}: reduces, runs neighbours with coverage, and ranks the program's lines. */
@NullMarked
package dev.ddmin.workflow.locate;

import org.jspecify.annotations.NullMarked;
