/** What every command is asked: its input, its oracle, and what it may spend. */
@NullMarked
package dev.ddmin.request;

import org.jspecify.annotations.NullMarked;
