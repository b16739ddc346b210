/** The words that every search shares. With {@code dev.ddmin}, this is the supported API. */
@NullMarked
package dev.ddmin.core;

import org.jspecify.annotations.NullMarked;
