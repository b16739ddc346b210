/** The searches for what differs between passing and failing. */
@NullMarked
package dev.ddmin.isolate;

import org.jspecify.annotations.NullMarked;
