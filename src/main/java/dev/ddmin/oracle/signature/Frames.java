package dev.ddmin.oracle.signature;

import java.util.List;
import java.util.regex.Pattern;

/** The names of stack frames. */
final class Frames {
  // Where a stack overflows is chance.
  private static final Pattern OVERFLOW =
      Pattern.compile("(?i)stack.?overflow|RecursionError|call stack size|stack level too deep");
  private static final int OVERFLOW_FRAMES = 200;
  private static final Pattern TEMPLATE_ARGUMENTS = Pattern.compile("<[^<>]*>");
  private static final Pattern RUNTIME =
      Pattern.compile(
          "(?:_[_s]|std::|fuzzer::|_IO_|_int_).*|(?:mem|str)[a-z]{3,4}|(?:m|c|re)alloc|free|raise"
              + "|abort|exit|gsignal|pthread_kill|(?:new|delete)(?:\\[\\])?|");

  /** The ways in which tracebacks name a function. */
  private static final Pattern ANY_FRAME =
      Pattern.compile(
          String.join(
                  "|",
                  "^\\s*(?:frame )?#\\d+:? +(?:0x\\p{XDigit}+ +)?(?:in )?(NAME)(?: ?\\(| at |$|"
                      + " \\S+$)",
                  "^\\s+(?:at|in|by|from) (?:0x\\p{XDigit}+:? )?(NAME)(?: ?[(\\[]| (?:at|in) |$)",
                  "^\\s*\\S+:\\d+:? (?:0x\\p{XDigit}+ )?in (?:\\w+ [`'])?(NAME)'?(?: \\(.*\\))?$",
                  "^\\s+(?:\\d+:|\\[\\d+\\]) (?:0x\\p{XDigit}+ - )?(NAME)(?:\\(|$| at )",
                  "^(?:Raised|Called|Re-raised) (?:at|from|by .* at) (NAME)",
                  "^\\s+(NAME)(?:\\(.*\\))?,? called at ",
                  "^\\s+(?:\\(.*\\) )?\\S+:\\d+: (NAME)/\\d+$",
                  "^\\s+(?:at|from) \\S+:\\d+")
              .replace("NAME", "[A-Za-z_][\\w$.:<>!?/]*"));

  private Frames() {}

  /** How many frames count for a message: at most so many, up to the first without a name. */
  static int depth(String message, List<String> names, int most) {
    return overflows(message, names)
        ? 0
        : (int) names.stream().limit(most).takeWhile(name -> !name.isEmpty()).count();
  }

  static boolean overflows(String message, List<?> stack) {
    return stack.size() > OVERFLOW_FRAMES || OVERFLOW.matcher(message).find();
  }

  /** The functions of C or C++ declarations, without those of the runtime. */
  static List<String> nativeNames(List<String> declarations) {
    return declarations.stream().map(Frames::declared).filter(Frames::isOwn).toList();
  }

  static boolean isFrame(String line) {
    return ANY_FRAME.matcher(line).find();
  }

  /** The functions that these lines of an unknown tool name, without those of the runtime. */
  static List<String> namedIn(List<String> lines) {
    return lines.stream()
        .flatMap(line -> ANY_FRAME.matcher(line).results().limit(1))
        .map(Recogniser::groups)
        .filter(name -> isOwn(name) && !name.matches(".*:\\d+"))
        .map(name -> name.replaceFirst("^.*\\.(?=\\w)", ""))
        .toList();
  }

  private static boolean isOwn(String name) {
    return !RUNTIME.matcher(name).matches();
  }

  private static String declared(String declaration) {
    String name = declaration.replace("(anonymous namespace)::", "");
    for (String before = ""; !before.equals(name); ) {
      before = name;
      name = TEMPLATE_ARGUMENTS.matcher(name).replaceAll("");
    }
    name = name.replaceFirst("^decltype ?\\(.*?\\) ", "").replaceFirst("\\(.*", "").strip();
    // The optimiser's copies, such as f.isra.0, are the same function.
    return name.substring(name.lastIndexOf(' ') + 1).replaceFirst("[.@].*", "");
  }
}
