package dev.ddmin;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> LAYERS =
      Stream.of(
              "core", "process", "input", "syntax", "pass", "oracle", "git", "engine", "report",
              "cli")
          .map(name -> "dev.ddmin." + name + "..")
          .toList();
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(location -> !location.contains("/test-classes/"))
          .importPackages("dev.ddmin");

  @Test
  void eachPackageUsesOnlyThoseBeforeIt() {
    classes().should().resideInAnyPackage(LAYERS.toArray(String[]::new)).check(CLASSES);
    for (int i = 0; i + 1 < LAYERS.size(); i++) {
      noClasses()
          .that()
          .resideInAPackage(LAYERS.get(i))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(LAYERS.subList(i + 1, LAYERS.size()).toArray(String[]::new))
          .check(CLASSES);
    }
  }

  @Test
  void searchesKnowNoFileProcessThreadOrClock() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.ddmin.core..", "dev.ddmin.pass..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(nio\\.file|time|util\\.concurrent)\\..*|java\\.io\\.File.*"
                + "|java\\.lang\\.(Thread|Process.*)")
        .check(CLASSES);
  }
}
