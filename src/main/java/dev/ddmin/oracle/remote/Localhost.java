package dev.ddmin.oracle.remote;

import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;

/** This machine as one worker among others: the same shell, with no client before it. */
public final class Localhost extends Route {
  public static final String NAME = "localhost";

  public Localhost(OptionalInt slots) {
    super(NAME, slots);
  }

  @Override
  Link open(Links links) throws IOException, InterruptedException {
    return links.open(List.of(SHELL), environment -> {}, Link.FOREVER);
  }
}
