/** The Bayesian search for the commit behind a failure. No file, process, thread or clock. */
@NullMarked
package dev.ddmin.core.culprit;

import org.jspecify.annotations.NullMarked;
