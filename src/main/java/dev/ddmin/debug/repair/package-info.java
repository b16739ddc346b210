/** Localises a fault, and searches for the closest program that meets the specification. */
@NullMarked
package dev.ddmin.debug.repair;

import org.jspecify.annotations.NullMarked;
