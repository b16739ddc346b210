package dev.ddmin.reduce;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Made-up binary formats, each with a bug. Run it to print mean sizes and runs. */
final class BinaryFormats {
  static final String MAGIC = "\211BF\0";
  private static final char BAD = 0xf7;
  private static final char BOX = 0xf0;
  private static final String POISON = "\336\255";

  /** Data has one char for each byte. */
  record Format(String name, Function<Random, String> sample, Predicate<String> fails) {
    Runs reduce(int seed) {
      return Runs.of("crash", sample.apply(new Random(seed)), fails);
    }
  }

  /**
   * Records of a type, a length and a payload. A record of the type BAD fails if it holds POISON.
   *
   * @param typeFirst whether the type comes before the length
   * @param inclusive whether the length counts the header
   * @param summed whether a CRC follows each record
   */
  private record Tlv(
      int type, int width, boolean big, boolean typeFirst, boolean inclusive, boolean summed) {
    Tlv(int type, int width, boolean big) {
      this(type, width, big, true, false, false);
    }

    String record(char kind, String payload) {
      String tag = kind + "tag".substring(0, type - 1);
      String length = word(payload.length() + (inclusive ? type + width : 0), width, big);
      return (typeFirst ? tag + length : length + tag) + payload + (summed ? crc(payload) : "");
    }

    String records(Random random, int count, int longest, int depth) {
      List<String> records = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        records.add(record((char) random.nextInt(100), noise(random, random.nextInt(longest))));
      }
      records.add(
          random.nextInt(count + 1),
          depth == 0
              ? record(BAD, noise(random, random.nextInt(6)) + POISON + noise(random, 3))
              : record(BOX, records(random, count, longest, depth - 1)));
      return String.join("", records);
    }

    /** A strict parser checks all lengths before it looks at any record. */
    boolean fails(String data, boolean strict) {
      boolean found = false;
      for (int at = 0; at < data.length(); ) {
        int from = at + type + width;
        long length = number(data, typeFirst ? at + type : at, width, big);
        long end = (inclusive ? at : from) + length;
        if (length < 0 || end < from || end + (summed ? 4 : 0) > data.length()) {
          return found && !strict;
        }
        char kind = data.charAt(typeFirst ? at : at + width);
        String payload = data.substring(from, (int) end);
        if (summed && !data.startsWith(crc(payload), (int) end)) {
          return found && !strict;
        }
        found |= kind == BOX ? fails(payload, strict) : kind == BAD && payload.contains(POISON);
        at = (int) end + (summed ? 4 : 0);
      }
      return found;
    }

    Format format(String name, int count, int longest, int depth, boolean strict) {
      return new Format(
          name,
          random -> MAGIC + records(random, count, longest, depth),
          data -> data.startsWith(MAGIC) && fails(data.substring(4), strict));
    }
  }

  private static final List<Format> ALL =
      List.of(
          new Tlv(1, 1, false).format("8-bit lengths", 10, 12, 0, false),
          new Tlv(1, 1, false).format("8-bit lengths, strict", 10, 40, 0, true),
          new Tlv(1, 2, false).format("16-bit little-endian", 10, 40, 0, false),
          new Tlv(2, 2, true).format("16-bit big-endian, strict", 10, 40, 0, true),
          new Tlv(4, 4, false).format("32-bit little-endian, strict", 10, 40, 0, true),
          new Tlv(1, 4, true).format("32-bit big-endian", 10, 40, 0, false),
          new Tlv(1, 2, true).format("nested, 16-bit, strict", 3, 20, 2, true),
          fixed(12, false),
          new Format("one fatal byte", r -> noise(r, 300) + BAD + noise(r, 200), has("" + BAD)),
          new Format(
              "magic and two fatal bytes",
              r -> MAGIC + noise(r, 300) + POISON + noise(r, 200),
              has(POISON).and(data -> data.startsWith(MAGIC))),
          new Format(
              "one checksum over all",
              r -> sealed(MAGIC + noise(r, 100)),
              data -> data.length() > 8 && data.equals(sealed(data.substring(4)))),
          new Tlv(4, 4, true, false, true, false).format("nested as in MP4", 3, 30, 2, true),
          new Tlv(4, 4, true, false, false, true).format("with CRCs as in PNG", 8, 40, 0, true),
          new Tlv(1, 1, false).format("nested, 8-bit, strict", 3, 10, 2, true),
          new Tlv(1, 3, true).format("24-bit lengths", 10, 40, 0, true),
          new Tlv(1, 1, false).format("8-bit, long payloads", 10, 250, 0, false),
          new Tlv(2, 2, false).format("100 records", 100, 40, 0, false),
          sized(new Tlv(4, 4, false)),
          fixed(7, true),
          fixed(18, false),
          new Format(
              "fatal byte at a fixed offset",
              r -> MAGIC + noise(r, 60) + BAD + noise(r, 200),
              data -> data.startsWith(MAGIC) && data.startsWith("" + BAD, 64)),
          new Format(
              "five scattered bytes",
              r ->
                  String.join("" + BAD, IntStream.range(0, 6).mapToObj(i -> noise(r, 80)).toList()),
              data -> data.chars().filter(c -> c == BAD).count() >= 5));

  private BinaryFormats() {}

  static Format named(String name) {
    return ALL.stream().filter(format -> format.name.equals(name)).findFirst().orElseThrow();
  }

  public static void main(String[] args) {
    int seeds = 10;
    for (Format format : ALL) {
      List<Runs> all = IntStream.range(0, seeds).mapToObj(format::reduce).toList();
      System.out.printf(
          "%-32s %6d bytes to %5d in %5d runs%n",
          format.name,
          IntStream.range(0, seeds).map(i -> format.sample.apply(new Random(i)).length()).sum()
              / seeds,
          all.stream().mapToInt(runs -> runs.result().length()).sum() / seeds,
          all.stream().mapToInt(Runs::count).sum() / seeds);
    }
  }

  private static Format fixed(int size, boolean strict) {
    return new Format(
        "records of " + size + " bytes" + (strict ? ", strict" : ""),
        r -> MAGIC + noise(r, size * r.nextInt(20)) + BAD + noise(r, size * r.nextInt(1, 20) - 1),
        data ->
            data.startsWith(MAGIC)
                && (!strict || (data.length() - 4) % size == 0)
                && IntStream.range(0, (data.length() - 4) / size)
                    .anyMatch(i -> data.charAt(4 + i * size) == BAD));
  }

  private static Format sized(Tlv tlv) {
    Function<String, String> file =
        body -> MAGIC + word(body.length() + 4, 4, false) + "FORM" + body;
    return new Format(
        "total size as in RIFF",
        r -> file.apply(tlv.records(r, 8, 40, 0)),
        data ->
            data.length() > 12
                && data.equals(file.apply(data.substring(12)))
                && tlv.fails(data.substring(12), true));
  }

  private static Predicate<String> has(String part) {
    return data -> data.contains(part);
  }

  private static String sealed(String body) {
    return crc(body) + body;
  }

  private static String crc(String data) {
    CRC32 crc = new CRC32();
    data.chars().forEach(crc::update);
    return word(crc.getValue(), 4, true);
  }

  private static String noise(Random random, int length) {
    StringBuilder noise = new StringBuilder();
    random.ints(length, 0, BOX).forEach(c -> noise.append((char) c));
    return noise.toString();
  }

  private static String word(long value, int width, boolean big) {
    StringBuilder word = new StringBuilder();
    IntStream.range(0, width).forEach(i -> word.append((char) (value >> 8 * i & 0xff)));
    return (big ? word.reverse() : word).toString();
  }

  private static long number(String data, int at, int width, boolean big) {
    if (at + width > data.length()) {
      return -1;
    }
    return IntStream.range(0, width)
        .mapToLong(i -> (long) data.charAt(at + i) << 8 * (big ? width - 1 - i : i))
        .sum();
  }
}
