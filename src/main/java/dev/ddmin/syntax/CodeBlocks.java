package dev.ddmin.syntax;

import dev.ddmin.input.Bytes;
import dev.ddmin.input.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the scripts and styles of a page, and the fenced code of Markdown. */
public final class CodeBlocks {
  private static final Pattern TAG =
      Pattern.compile(
          "(?i)<!--|<(script|style)(?:\\s(?:=\\s*+(?:\"[^\"]*+\"|'[^']*+')|[^<>])*+)?>"
              + "(?:[ \t]*+\r?\n)?");
  private static final Map<String, Pattern> ENDS =
      Map.of(
          "", Pattern.compile("-->"),
          "script", Pattern.compile("(?i)</script\\s*+>"),
          "style", Pattern.compile("(?i)</style\\s*+>"));
  private static final Pattern TYPE =
      Pattern.compile("(?i)\\s(?:lang|type)\\s*=\\s*[\"']?(?:[\\w.-]+[/+]){0,2}(?:x-)?(\\w+)");
  // A line with a margin, a fence, and perhaps a language and more.
  private static final Pattern FENCE =
      Pattern.compile(
          "(?md)^(?:\\xef\\xbb\\xbf)?([ \\t>]{0,80}+(?:(?:[-*+]|\\d{1,9}[.)]) {1,4}+){0,4}+)"
              + "(`{3,}+|~{3,}+)[ \\t{.]*+([\\w+#]*+)[^`\\n]*+$\\n?");
  // What a language is called beside its name and its extensions.
  private static final Map<String, String> ALIASES =
      Map.ofEntries(
          Map.entry("module", "javascript"),
          Map.entry("babel", "javascript"),
          Map.entry("ecmascript", "javascript"),
          Map.entry("node", "javascript"),
          Map.entry("importmap", "json"),
          Map.entry("jsonc", "json"),
          Map.entry("scss", "css"),
          Map.entry("less", "css"),
          Map.entry("postcss", "css"),
          Map.entry("c++", "cpp"),
          Map.entry("c#", "csharp"),
          Map.entry("golang", "go"),
          Map.entry("python3", "python"),
          Map.entry("shell", "bash"));

  private CodeBlocks() {}

  /** Those that hold something, in a language that ddmin knows. */
  public static List<CodeBlock> of(Bytes text, Language language) {
    return language
        .embeds()
        .map(
            marks ->
                switch (marks) {
                  case "tags" -> inTags(text.latin1());
                  case "fences" -> inFences(text);
                  default -> throw new IllegalArgumentException("no code is embedded in " + marks);
                })
        .orElse(List.of())
        .stream()
        .filter(block -> !block.language().equals(Language.NONE))
        .filter(block -> !block.code(text).latin1().isBlank())
        .toList();
  }

  private static List<CodeBlock> inTags(String text) {
    List<CodeBlock> blocks = new ArrayList<>();
    Matcher open = TAG.matcher(text);
    for (int at = 0; open.find(at); ) {
      String name = Objects.toString(open.group(1), "").toLowerCase(Locale.ROOT);
      Matcher close = Objects.requireNonNull(ENDS.get(name)).matcher(text);
      boolean closed = close.find(open.end());
      at = closed ? close.end() : text.length();
      if (!name.isEmpty()) {
        Matcher type = TYPE.matcher(open.group());
        String usual = name.equals("style") ? "css" : "javascript";
        Language language = called(type.find() ? type.group(1) : usual).orElse(Language.NONE);
        int end = closed ? close.start() : at;
        while (end > open.end() && " \t".indexOf(text.charAt(end - 1)) >= 0) {
          end--;
        }
        blocks.add(
            new CodeBlock(language, new Span(open.start(), at), new Span(open.end(), end), ""));
      }
    }
    return blocks;
  }

  private static List<CodeBlock> inFences(Bytes text) {
    List<CodeBlock> blocks = new ArrayList<>();
    Matcher fence = FENCE.matcher(text.latin1());
    while (fence.find()) {
      var open = fence.toMatchResult();
      boolean closed = false;
      while (!closed && fence.find()) {
        closed = fence.group(2).startsWith(open.group(2)) && fence.group(3).isEmpty();
      }
      Span whole = new Span(open.start(), closed ? fence.end() : text.length());
      Span content = new Span(open.end(), closed ? fence.start() : text.length());
      String margin = open.group(1).replaceAll("[^\t>]", " ");
      Language language =
          open.group(3).isEmpty()
              ? Language.detect("", new CodeBlock(Language.NONE, whole, content, margin).code(text))
              : called(open.group(3)).orElse(Language.NONE);
      blocks.add(new CodeBlock(language, whole, content, margin));
      if (!closed) {
        break;
      }
    }
    return blocks;
  }

  private static Optional<Language> called(String word) {
    return Language.called(ALIASES.getOrDefault(word.toLowerCase(Locale.ROOT), word));
  }
}
