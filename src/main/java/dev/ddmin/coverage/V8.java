package dev.ddmin.coverage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import dev.ddmin.process.Execution;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Node, through V8's own counts of blocks. */
final class V8 implements Tool {
  private static final Set<String> EXTENSIONS =
      Set.of("js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "coffee", "");

  // By their sources, or by their URLs outside the run's directory.
  private final Map<String, Script> scripts = new ConcurrentHashMap<>();

  /** Has the test run a copy in a source's place. */
  static void substitute(Recording run, Path source, Path copy) throws IOException {
    Files.writeString(run.directory.resolve("substitute"), run.substitution(source, copy));
    Path hook = Recording.install("substitute.cjs", run.directory);
    run.prepend("NODE_OPTIONS", "--require " + new Gson().toJson(hook.toString()), " ");
  }

  @Override
  public String name() {
    return "V8";
  }

  @Override
  public Set<String> extensions() {
    return EXTENSIONS;
  }

  @Override
  public String advice() {
    return "Node must get NODE_V8_COVERAGE, and end without an abort or a kill. Compiled code needs"
        + " its source maps.";
  }

  @Override
  public void prepare(Recording run) {
    run.variables.put("NODE_V8_COVERAGE", run.directory.resolve("v8").toString());
  }

  @Override
  public void read(Recording run, Execution test, Coverage.Builder coverage) throws IOException {
    List<Path> files = Recording.filesIn(run.directory.resolve("v8"), ".json");
    // V8 takes the rest of a block for run, although a throw has left it.
    List<Line> thrown = files.isEmpty() ? List.of() : StackTrace.of(test, run, Set.of());
    for (Path file : files) {
      Map<String, Script.Ranges> ranges = new LinkedHashMap<>();
      Map<String, Script> mapped = new HashMap<>();
      try (JsonReader json =
          new JsonReader(new StringReader(new String(Files.readAllBytes(file), UTF_8)))) {
        read(json, ranges, mapped, run);
      } catch (EOFException | MalformedJsonException cutShort) {
        continue;
      }
      ranges.forEach(
          (url, counts) ->
              Optional.ofNullable(mapped.get(url))
                  .filter(script -> !script.isEmpty())
                  .or(() -> plain(url, counts, run))
                  .ifPresent(script -> script.count(counts, thrown, coverage)));
    }
  }

  private void read(
      JsonReader json, Map<String, Script.Ranges> ranges, Map<String, Script> mapped, Recording run)
      throws IOException {
    for (json.beginObject(); json.hasNext(); ) {
      String name = json.nextName();
      if (name.equals("result")) {
        for (json.beginArray(); json.hasNext(); ) {
          readScript(json, ranges);
        }
        json.endArray();
      } else if (name.equals("source-map-cache")) {
        for (json.beginObject(); json.hasNext(); ) {
          String url = json.nextName();
          mapped.put(url, readMap(json, url, run));
        }
        json.endObject();
      } else {
        json.skipValue();
      }
    }
  }

  private static void readScript(JsonReader json, Map<String, Script.Ranges> all)
      throws IOException {
    String url = "";
    for (json.beginObject(); json.hasNext(); ) {
      String name = json.nextName();
      if (name.equals("url")) {
        url = json.nextString();
      } else if (name.equals("functions") && (url.startsWith("file:") || url.startsWith("/"))) {
        Script.Ranges ranges = new Script.Ranges();
        for (json.beginArray(); json.hasNext(); ) {
          readFunction(json, ranges);
        }
        json.endArray();
        all.put(url, ranges);
      } else {
        json.skipValue();
      }
    }
    json.endObject();
  }

  private static void readFunction(JsonReader json, Script.Ranges ranges) throws IOException {
    ranges.beginFunction();
    for (json.beginObject(); json.hasNext(); ) {
      if (!json.nextName().equals("ranges")) {
        json.skipValue();
        continue;
      }
      for (json.beginArray(); json.hasNext(); json.endObject()) {
        int start = 0;
        int end = 0;
        long count = 0;
        for (json.beginObject(); json.hasNext(); ) {
          switch (json.nextName()) {
            case "startOffset" -> start = json.nextInt();
            case "endOffset" -> end = json.nextInt();
            case "count" -> count = json.nextLong();
            default -> json.skipValue();
          }
        }
        ranges.add(start, end, (int) Math.min(count, Integer.MAX_VALUE));
      }
      json.endArray();
    }
    json.endObject();
  }

  private Script readMap(JsonReader json, String url, Recording run) throws IOException {
    String key = url.replace(run.site.directory().toString(), "");
    Script script = scripts.get(key + "#map");
    if (script != null) {
      json.skipValue();
      return script;
    }
    script = SourceMap.of(JsonParser.parseReader(json), source -> run.source(path(source)));
    scripts.put(key + "#map", script);
    return script;
  }

  private Optional<Script> plain(String url, Script.Ranges ranges, Recording run) {
    Optional<Path> source = run.source(path(url));
    Optional<Script> script =
        source.map(
            file ->
                scripts.computeIfAbsent(
                    file.toString(), any -> Script.of(file, run.sources.read(file))));
    if (script.isPresent() && !script.get().fits(ranges)) {
      run.troubles.add(
          "what Node ran is not the text of " + source.get() + ", and has no source map");
      return Optional.empty();
    }
    return script;
  }

  /** Node leaves some characters in a URL that Java takes for mistakes. */
  private static String path(String url) {
    return url.startsWith("file://")
        ? URLDecoder.decode(
            url.substring("file://".length()).replaceFirst("[?#].*", "").replace("+", "%2B"), UTF_8)
        : url;
  }
}
