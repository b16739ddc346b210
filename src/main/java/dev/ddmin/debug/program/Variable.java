package dev.ddmin.debug.program;

/** A variable or a parameter. Its id is its index in {@link Program#variables}. */
public record Variable(int id, String name, Type type, boolean isGlobal) {}
