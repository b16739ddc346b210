/** Has Linux ask this process before a command's system call touches a file. */
@NullMarked
package dev.ddmin.process.seccomp;

import org.jspecify.annotations.NullMarked;
