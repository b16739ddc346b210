/** Where a program is, what it holds there, and what the user says of that. */
@NullMarked
package dev.ddmin.debug.state;

import org.jspecify.annotations.NullMarked;
