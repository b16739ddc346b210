package dev.ddmin.debug.state;

/**
 * The way that the program went at a condition, while the user was stepping.
 *
 * @param isForced whether the user has asked for it, rather than just seen it
 */
public record Branch(Position position, boolean isTaken, boolean isForced) {}
