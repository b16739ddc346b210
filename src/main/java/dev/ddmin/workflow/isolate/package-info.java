/** Narrows the difference between two files, directories or revisions. */
@NullMarked
package dev.ddmin.workflow.isolate;

import org.jspecify.annotations.NullMarked;
