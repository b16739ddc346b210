package dev.ddmin.input.settings;

import dev.ddmin.input.settings.Entry.Style;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML, as a list of documents. An alias is a value like any other. */
final class YamlReader {
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7f]");
  private static final Pattern BLANK = Pattern.compile("(?:\\s++|#[^\\r\\n]*+)*+");
  private static final Pattern PROPERTIES =
      Pattern.compile("[&!][^\\s\\[{]*+(?:\\s++[&!][^\\s\\[{]*+)?");
  private static final LoadSettings SETTINGS =
      LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();

  private final Source source;
  private final Entry root;
  // The collections that have begun and not ended, the innermost first.
  private final Deque<Entry> open = new ArrayDeque<>();
  private final Set<String> anchors = new HashSet<>();
  // The key or the document whose value comes next.
  private @Nullable Entry waiting;
  // Where the next entry of a block starts, but for blanks and comments.
  private int next;

  private YamlReader(Source source) {
    this.source = source;
    root = Entry.root(source, Style.DOCUMENTS);
    root.isList = true;
  }

  static Entry read(Source source) throws Unreadable {
    // The parser counts code points and refuses some, and only ASCII has a meaning for it.
    String ascii =
        NOT_ASCII.matcher(source.text).replaceAll(letters -> "x".repeat(letters.group().length()));
    YamlReader reader = new YamlReader(source);
    try {
      for (Event event : new Parse(SETTINGS).parseString(ascii)) {
        reader.take(event);
      }
    } catch (MarkedYamlEngineException e) {
      throw source.errorAt(offset(e.getProblemMark()));
    } catch (YamlEngineException e) {
      throw source.errorAt(reader.next);
    }
    return reader.root;
  }

  private void take(Event event) throws Unreadable {
    int start = offset(event.getStartMark());
    int end = offset(event.getEndMark());
    if (event instanceof NodeEvent node) {
      take(node, start, end);
      return;
    }
    switch (event.getEventId()) {
      case DocumentStart -> {
        anchors.clear();
        waiting = root.add("", start);
        waiting.opened = end;
      }
      case DocumentEnd -> {
        if (((DocumentEndEvent) event).isExplicit()) {
          root.lastChild().valueEnd = end;
        }
      }
      case MappingEnd, SequenceEnd -> close(open.pop(), end);
      default -> {}
    }
  }

  private void take(NodeEvent node, int start, int end) throws Unreadable {
    if (node instanceof AliasEvent alias) {
      if (!anchors.contains(alias.getAlias().getValue())) {
        throw source.errorAt(start);
      }
    } else {
      node.getAnchor().ifPresent(anchor -> anchors.add(anchor.getValue()));
    }
    Entry entry = waiting;
    waiting = null;
    if (entry == null) {
      Entry parent = open.getFirst();
      int body = parent.style == Style.BLOCK ? source.expect(BLANK, next).end() : start;
      if (!parent.isList) {
        waiting = parent.add(key(node, start, end), body);
        return;
      }
      entry = parent.add("", body);
    }
    if (node instanceof CollectionStartEvent collection) {
      begin(entry, collection, start, end);
    } else if (entry.isIn(Style.DOCUMENTS) && start < end) {
      throw new Unreadable("it has a document with no keys");
    } else {
      next = source.trimmed(entry.body, end);
      entry.setValue(Math.min(start, next), next);
    }
  }

  private String key(NodeEvent node, int start, int end) throws Unreadable {
    if (node instanceof CollectionStartEvent) {
      throw new Unreadable("it has a list or a mapping as a key");
    }
    boolean isQuoted =
        node instanceof ScalarEvent && (source.has(start, '"') || source.has(start, '\''));
    return isQuoted ? source.slice(start + 1, end - 1) : source.slice(start, end);
  }

  private void begin(Entry entry, CollectionStartEvent event, int start, int end)
      throws Unreadable {
    entry.isList = event.getEventId() == Event.ID.SequenceStart;
    entry.style = event.isFlow() ? Style.BRACKETS : Style.BLOCK;
    // The event of a list that is not indented ends after its first dash.
    next = entry.isList && !event.isFlow() && source.has(end - 1, '-') ? end - 1 : end;
    entry.setValue(next, next);
    if (event.getAnchor().isPresent() || event.getTag().isPresent()) {
      entry.properties = source.expect(PROPERTIES, start).group();
      entry.opened = start + entry.properties.length();
      entry.valueStart = start;
    } else if (event.isFlow()) {
      entry.valueStart = start;
    }
    entry.opened = event.isFlow() ? end : entry.opened;
    open.push(entry);
  }

  private void close(Entry entry, int end) {
    if (entry.style == Style.BLOCK) {
      entry.valueEnd = next;
    } else if (entry.isList || source.has(entry.opened - 1, '{')) {
      entry.valueEnd = end;
      next = end;
    } else {
      // The one pair of [a: 1] has no braces to put another in.
      entry.style = Style.SCALAR;
      entry.children.clear();
      entry.valueEnd = next;
    }
  }

  private static int offset(Optional<Mark> mark) {
    return mark.map(Mark::getIndex).orElse(0);
  }
}
