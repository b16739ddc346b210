/** Settings files as keys and values: where each lies, what differs between two, and their mix. */
@NullMarked
package dev.ddmin.input.settings;

import org.jspecify.annotations.NullMarked;
