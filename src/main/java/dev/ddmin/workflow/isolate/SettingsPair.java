package dev.ddmin.workflow.isolate;

import dev.ddmin.core.Difference;
import dev.ddmin.core.search.Search;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.settings.Format;
import dev.ddmin.input.settings.KeyChange;
import dev.ddmin.input.settings.KeyDiff;
import dev.ddmin.input.settings.SettingsFile;
import dev.ddmin.input.settings.Unreadable;
import dev.ddmin.isolate.KeySearch;
import dev.ddmin.request.FileInput;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Two sides that are settings files, and so are compared by their keys. */
record SettingsPair(Format format, KeyDiff diff, Bytes failing) {
  /**
   * It is empty if one cannot be read, with a notice if either is named like a settings file. JSON
   * needs no such name, since nothing else looks like it.
   */
  static Optional<SettingsPair> of(FileInput passing, FileInput failing, Consumer<String> notices) {
    Optional<Format> named = Format.of(failing.name()).or(() -> Format.of(passing.name()));
    Format format = named.orElse(Format.JSON);
    FileInput reading = passing;
    try {
      SettingsFile before = SettingsFile.read(format, passing.bytes());
      reading = failing;
      KeyDiff diff = new KeyDiff(before, SettingsFile.read(format, failing.bytes()));
      return Optional.of(new SettingsPair(format, diff, failing.bytes()));
    } catch (Unreadable e) {
      if (named.isPresent()) {
        notices.accept(
            "comparing text, not keys, since "
                + reading.label()
                + " cannot be read as "
                + format
                + ": "
                + e.getMessage());
      }
      return Optional.empty();
    }
  }

  Search<Bytes, Difference<Bytes>> search() {
    return KeySearch.search(diff, failing);
  }

  /** How two files differ that the search has come to. */
  List<KeyChange> keys(Difference<Bytes> pair) {
    try {
      return new KeyDiff(
              SettingsFile.read(format, pair.passing()), SettingsFile.read(format, pair.failing()))
          .keys();
    } catch (Unreadable e) {
      return List.of();
    }
  }
}
