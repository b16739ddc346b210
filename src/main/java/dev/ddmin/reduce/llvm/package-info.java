/** The edits of LLVM IR, and the repair that follows each. */
@NullMarked
package dev.ddmin.reduce.llvm;

import org.jspecify.annotations.NullMarked;
