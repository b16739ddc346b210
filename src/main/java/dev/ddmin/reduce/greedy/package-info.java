/** The default strategy: the best move first, then layout and a closing sweep. */
@NullMarked
package dev.ddmin.reduce.greedy;

import org.jspecify.annotations.NullMarked;
