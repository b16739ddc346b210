package dev.ddmin.report.bug;

/** The bits of HTML that a page and its highlights both write. */
final class Markup {
  private Markup() {}

  static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  /** A parser drops the line feed right after the tag, so that must not be the text's own. */
  static String pre(String html) {
    return "<pre>\n" + html + "</pre>\n";
  }
}
