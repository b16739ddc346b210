/** The default strategy: the best move first, then layout and a closing sweep. */
@NullMarked
package dev.ddmin.pass.greedy;

import org.jspecify.annotations.NullMarked;
