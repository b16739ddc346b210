package dev.ddmin.input.settings;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of settings file, which are known by their names. */
public enum Format {
  JSON("JSON", "jsonc?"),
  YAML("YAML", "ya?ml"),
  TOML("TOML", "toml"),
  INI("INI", "ini|cfg|cnf|conf|service|socket|timer|desktop|gitconfig|editorconfig|npmrc|pypirc"),
  PROPERTIES("properties", "properties"),
  ENV(".env", "env|(?<=^\\.|/\\.)env[.-].*");

  private static final String OF_A_COPY =
      "(?:\\.(?:bak|backup|old|new|orig|good|bad|working|broken|example|sample|template|dist|local"
          + "|dev|test|staging|prod|production|dpkg-\\w+|rpm(?:new|save)|pac(?:new|save)|[\\d-]+))?~?";

  private final String label;
  private final Pattern names;

  Format(String label, String extensions) {
    this.label = label;
    names = Pattern.compile("(?s).*\\.(?:" + extensions + ")" + OF_A_COPY);
  }

  public static Optional<Format> of(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return Stream.of(values()).filter(format -> format.names.matcher(name).matches()).findFirst();
  }

  /** The entry that holds all others. */
  Entry read(Source source) throws Unreadable {
    return switch (this) {
      case JSON -> BracketReader.json(source);
      case YAML -> YamlReader.read(source);
      case TOML -> TomlReader.read(source);
      case INI -> LineReader.ini(source);
      case PROPERTIES -> LineReader.properties(source);
      case ENV -> LineReader.env(source);
    };
  }

  @Override
  public String toString() {
    return label;
  }
}
