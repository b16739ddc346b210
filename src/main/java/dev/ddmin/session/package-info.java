/**
 * One search, from its first check to the confirmation of its result, and the runtime that searches
 * share.
 */
@NullMarked
package dev.ddmin.session;

import org.jspecify.annotations.NullMarked;
