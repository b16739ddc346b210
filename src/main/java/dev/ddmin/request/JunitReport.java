package dev.ddmin.request;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the test cases of a report in the XML format of JUnit. It opens no other file or URL. */
final class JunitReport extends DefaultHandler {
  /**
   * A test that was run.
   *
   * @param group its classname, which may be empty
   * @param isGoogleTest whether it has the attribute that GoogleTest adds
   */
  record Case(String group, String name, boolean isGoogleTest, boolean failed) {}

  private final List<Case> cases = new ArrayList<>();
  // The latest testcase, and the elements in it.
  private Case latest = new Case("", "", false, false);
  private final Set<String> children = new HashSet<>();

  private JunitReport() {}

  static List<Case> read(String label, byte[] xml) throws IOException {
    JunitReport report = new JunitReport();
    try {
      SAXParserFactory parsers = SAXParserFactory.newDefaultInstance();
      parsers.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      parsers.newSAXParser().parse(new ByteArrayInputStream(xml), report);
    } catch (SAXParseException e) {
      throw TestList.refusal(
          label,
          String.valueOf(e.getMessage()).contains("DOCTYPE")
              ? "has a DOCTYPE, which could name other files to read. Remove it."
              : "is not well-formed XML, at line "
                  + e.getLineNumber()
                  + ": "
                  + e.getMessage()
                  + "\nGive the whole report, as it was written.");
    } catch (SAXException | ParserConfigurationException e) {
      throw new IOException(label + ": " + e.getMessage(), e);
    }
    return report.cases;
  }

  @Override
  public void startElement(String uri, String local, String element, Attributes attributes) {
    children.add(element);
    if (element.equals("testcase")) {
      children.clear();
      latest =
          new Case(
              Objects.requireNonNullElse(attributes.getValue("classname"), "").strip(),
              Objects.requireNonNullElse(attributes.getValue("name"), "").strip(),
              attributes.getValue("result") != null,
              false);
      if (Set.of("notrun", "disabled").contains(String.valueOf(attributes.getValue("status")))) {
        children.add("skipped");
      }
    }
  }

  @Override
  public void endElement(String uri, String local, String element) {
    if (element.equals("testcase")
        && !children.contains("skipped")
        && !(latest.group + latest.name).isEmpty()) {
      boolean failed = children.contains("failure") || children.contains("error");
      cases.add(new Case(latest.group, latest.name, latest.isGoogleTest, failed));
    }
  }
}
