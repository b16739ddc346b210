/**
 * The words that every search shares. With {@code dev.ddmin}, this is the supported API; its
 * subpackages are not.
 */
@NullMarked
package dev.ddmin.core;

import org.jspecify.annotations.NullMarked;
