/**
 * The front door of the library: see {@link dev.ddmin.Ddmin}. This package and {@link
 * dev.ddmin.core} are the supported API. Every other one, their subpackages too, may change.
 */
@NullMarked
package dev.ddmin;

import org.jspecify.annotations.NullMarked;
