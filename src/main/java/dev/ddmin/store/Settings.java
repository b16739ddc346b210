package dev.ddmin.store;

import dev.ddmin.engine.Digest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that a search depends on, as named lists of values. Journals are found by these, so a
 * name and the form of its values never change. An option at its default must be left out: then a
 * new option changes nothing for those who do not use it.
 */
public record Settings(SortedMap<String, List<String>> values) {
  public static final Settings NONE = new Settings(Collections.emptySortedMap());

  /** An empty list is left out. */
  public Settings list(String name, List<String> given) {
    SortedMap<String, List<String>> more = new TreeMap<>(values);
    if (!given.isEmpty()) {
      more.put(name, List.copyOf(given));
    }
    return new Settings(more);
  }

  /** Null is left out. */
  public Settings text(String name, @Nullable String given) {
    return list(name, Stream.ofNullable(given).toList());
  }

  public Settings number(String name, @Nullable Long given) {
    return text(name, given == null ? null : Long.toString(given));
  }

  /** In hexadecimal, since the decimal digits of a double vary with the version of Java. */
  public Settings fraction(String name, @Nullable Double given) {
    return text(name, given == null ? null : Double.toHexString(given));
  }

  public Settings flag(String name, boolean given) {
    return text(name, given ? "true" : null);
  }

  /** By the words that the command line has for them. */
  public Settings constants(String name, List<? extends Enum<?>> given) {
    return list(name, given.stream().map(each -> each.name().toLowerCase(Locale.ROOT)).toList());
  }

  public Settings content(String name, Digest given) {
    return list(name, List.of(given.hash(), Long.toString(given.size())));
  }

  /** With each value converted. */
  Settings map(UnaryOperator<String> convert) {
    SortedMap<String, List<String>> converted = new TreeMap<>(values);
    converted.replaceAll((name, given) -> given.stream().map(convert).toList());
    return new Settings(converted);
  }

  public Settings plus(Settings other) {
    SortedMap<String, List<String>> both = new TreeMap<>(values);
    both.putAll(other.values);
    return new Settings(both);
  }

  /** Of each name in order, the number of its values, and those. */
  public Digest digest() {
    List<String> words = new ArrayList<>();
    values.forEach(
        (name, given) -> {
          words.addAll(List.of(name, Integer.toString(given.size())));
          words.addAll(given);
        });
    return Digest.of(words);
  }
}
