/** Arranges a result for reading. */
@NullMarked
package dev.ddmin.reduce.layout;

import org.jspecify.annotations.NullMarked;
