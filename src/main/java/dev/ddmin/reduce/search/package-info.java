/** The default strategy: the most promising batch of moves first, then a closing sweep. */
@NullMarked
package dev.ddmin.reduce.search;

import org.jspecify.annotations.NullMarked;
