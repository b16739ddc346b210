/** Runs a search: speculation, cache, journal, budgets and events. */
@NullMarked
package dev.ddmin.engine;

import org.jspecify.annotations.NullMarked;
