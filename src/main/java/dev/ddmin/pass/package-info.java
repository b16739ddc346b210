/** The kinds of edit, and the schedule that tries them. */
@NullMarked
package dev.ddmin.pass;

import org.jspecify.annotations.NullMarked;
