/**
 * From runs that are nearly alike to the lines behind a failure: which inputs to try, and how to
 * rank the lines. It has no file, process, thread or clock.
 */
@NullMarked
package dev.ddmin.locate;

import org.jspecify.annotations.NullMarked;
