package dev.ddmin.git;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The repository, or a submodule, at one commit.
 *
 * @param checkout where the user has its files, if anywhere
 * @param prefix of its files' paths in a tree
 */
record ModuleCommit(Store store, Path checkout, String prefix, String commit) {
  /** Where git may keep the submodule at this path of the tree, the likeliest first. */
  List<Path> storesOf(String path) throws IOException {
    String own = path.substring(prefix.length());
    List<Path> places = new ArrayList<>(List.of(checkout.resolve(own).resolve(".git")));
    // A submodule keeps its name when it is moved.
    List<String> names = new ArrayList<>();
    paths("--blob=" + commit + ":.gitmodules")
        .forEach(
            (name, place) -> {
              if (place.equals(own)) {
                names.add(name);
              }
            });
    names.add(own);
    Map<String, String> today = paths("--file=" + checkout.resolve(".gitmodules"));
    for (String name : names) {
      places.add(store.git.path("--git-path", "modules").resolve(name));
      places.add(store.directory.resolve("modules").resolve(name));
      places.add(checkout.resolve(today.getOrDefault(name, own)).resolve(".git"));
    }
    return places.stream().distinct().filter(Files::exists).toList();
  }

  /** The paths of submodules, by their names. */
  private Map<String, String> paths(String source) throws IOException {
    Map<String, String> paths = new HashMap<>();
    String settings = store.git.ask("config", "-z", source, "--list").orElse("");
    Pattern.compile("(?:^|\0)submodule\\.([^\n]*)\\.path\n([^\0]*)")
        .matcher(settings)
        .results()
        .forEach(setting -> paths.put(setting.group(1), setting.group(2)));
    return paths;
  }
}
