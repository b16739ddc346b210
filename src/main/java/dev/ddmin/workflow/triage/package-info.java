/** Sorts a heap of crashes into its bugs, and reduces each. */
@NullMarked
package dev.ddmin.workflow.triage;

import org.jspecify.annotations.NullMarked;
