/** The search algorithms. They are pure: no file, process, thread or clock. */
@NullMarked
package dev.ddmin.core;

import org.jspecify.annotations.NullMarked;
