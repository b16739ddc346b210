/** ddmin, dd and list search, as states. No file, process, thread or clock. */
@NullMarked
package dev.ddmin.core.search;

import org.jspecify.annotations.NullMarked;
