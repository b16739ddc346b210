/** What is reduced, the units it splits into, and edits to it. */
@NullMarked
package dev.ddmin.input;

import org.jspecify.annotations.NullMarked;
