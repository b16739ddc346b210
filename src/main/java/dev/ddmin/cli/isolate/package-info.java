/** {@code ddmin isolate}, for files, directories and revisions. */
@NullMarked
package dev.ddmin.cli.isolate;

import org.jspecify.annotations.NullMarked;
