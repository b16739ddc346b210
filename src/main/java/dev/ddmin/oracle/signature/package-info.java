/** Learns what a failure looks like, and knows it again. */
@NullMarked
package dev.ddmin.oracle.signature;

import org.jspecify.annotations.NullMarked;
