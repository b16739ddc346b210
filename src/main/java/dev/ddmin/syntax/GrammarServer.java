package dev.ddmin.syntax;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.commons.io.FileUtils;
import org.treesitter.TSInputEncoding;
import org.treesitter.TSLanguage;
import org.treesitter.TSNode;
import org.treesitter.TSParser;
import org.treesitter.TSSymbolType;
import org.treesitter.TSTree;
import org.treesitter.TSTreeCursor;

/**
 * Runs tree-sitter in a process of its own, because strange input can make it abort or hang.
 *
 * <p>It first writes the grammar's kinds and fields. Each request is then a flag and a text, and
 * the answer is the number of errors, followed, if the flag is set, by the nodes in postorder.
 */
final class GrammarServer {
  private static final long DEADLINE_MILLIS = 10_000;

  private GrammarServer() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    TSLanguage language =
        Class.forName(args[0]).asSubclass(TSLanguage.class).getConstructor().newInstance();
    TSParser parser = new TSParser();
    parser.setLanguage(language);
    // The libraries are loaded, and the parent may no longer be there to remove their files.
    FileUtils.deleteQuietly(new File(args[1]));
    DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out, 1 << 16));
    writeVocabulary(language, out);
    Timer timer = new Timer(true);
    for (int wantsNodes = in.read(); wantsNodes >= 0; wantsNodes = in.read()) {
      byte[] text = in.readNBytes(in.readInt());
      // The deadline is kept here, so that it also holds when the parent was killed.
      TimerTask deadline =
          new TimerTask() {
            @Override
            public void run() {
              Runtime.getRuntime().halt(1);
            }
          };
      timer.schedule(deadline, DEADLINE_MILLIS);
      try (TSTree tree = parse(parser, text)) {
        out.writeInt(countErrors(tree.getRootNode()));
        if (wantsNodes == 1) {
          writeNodes(tree.getRootNode(), out);
        }
      }
      deadline.cancel();
      out.flush();
    }
  }

  private static void writeVocabulary(TSLanguage language, DataOutputStream out)
      throws IOException {
    out.writeInt(language.symbolCount());
    for (int i = 0; i < language.symbolCount(); i++) {
      out.writeUTF(language.symbolName(i));
      out.writeBoolean(language.symbolType(i) == TSSymbolType.TSSymbolTypeRegular);
    }
    out.writeInt(language.fieldCount());
    for (int i = 1; i <= language.fieldCount(); i++) {
      out.writeUTF(Objects.requireNonNullElse(language.fieldNameForId(i), ""));
    }
    out.flush();
  }

  // Bytes go in as they are: parsing a string would shift the offsets after invalid UTF-8.
  private static TSTree parse(TSParser parser, byte[] text) {
    return parser.parse(
        new byte[Math.max(1, Math.min(text.length, 1 << 16))],
        null,
        (buffer, offset, point) -> {
          int length = Math.max(0, Math.min(buffer.length, text.length - offset));
          System.arraycopy(text, Math.min(offset, text.length), buffer, 0, length);
          return length;
        },
        TSInputEncoding.TSInputEncodingUTF8);
  }

  /** Counts the stretches that were skipped and the tokens that were missed. */
  private static int countErrors(TSNode root) {
    int errors = 0;
    try (TSTreeCursor cursor = new TSTreeCursor(root)) {
      while (true) {
        TSNode node = cursor.currentNode();
        if (node.hasError() || node.isError()) {
          errors += node.isError() || node.isMissing() ? 1 : 0;
          if (cursor.gotoFirstChild()) {
            continue;
          }
        }
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) {
            return Math.max(errors, root.hasError() ? 1 : 0);
          }
        }
      }
    }
  }

  private static void writeNodes(TSNode root, DataOutputStream out) throws IOException {
    try (TSTreeCursor cursor = new TSTreeCursor(root)) {
      int depth = 0;
      while (true) {
        while (cursor.gotoFirstChild()) {
          depth++;
        }
        writeNode(cursor, depth, out);
        while (!cursor.gotoNextSibling()) {
          if (!cursor.gotoParent()) {
            return;
          }
          writeNode(cursor, --depth, out);
        }
      }
    }
  }

  private static void writeNode(TSTreeCursor cursor, int depth, DataOutputStream out)
      throws IOException {
    TSNode node = cursor.currentNode();
    out.writeInt(depth);
    out.writeShort(node.getSymbol());
    out.writeShort(cursor.currentFieldId());
    out.writeInt(node.getStartByte());
    out.writeInt(node.getEndByte());
  }
}
