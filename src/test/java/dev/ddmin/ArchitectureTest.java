package dev.ddmin;

import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String FRONT_DOOR = "dev.ddmin";
  private static final List<String> SUPPORTED = List.of(FRONT_DOOR, "dev.ddmin.core");
  private static final List<String> LAYERS =
      Stream.of(
              "core",
              "process",
              "input",
              "syntax",
              "debug",
              "reduce",
              "isolate",
              "oracle",
              "git",
              "engine",
              "message",
              "store",
              "coverage",
              "locate",
              "output",
              "request",
              "session",
              "workflow",
              "report",
              "",
              "cli")
          .map(name -> name.isEmpty() ? FRONT_DOOR : "dev.ddmin." + name + "..")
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
  void noPackagesFormACycleAtAnyDepth() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheCommandLineKnowsPicocli() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.ddmin.cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(CLASSES);
  }

  @Test
  void sessionsAndWorkflowsPrintNothing() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.ddmin.session..", "dev.ddmin.workflow..")
        .should(ACCESS_STANDARD_STREAMS)
        .check(CLASSES);
  }

  @Test
  void theSupportedApiIsFourTypesAndNamesNoOthers() {
    List<JavaClass> api =
        CLASSES.stream()
            .filter(c -> SUPPORTED.contains(c.getPackageName()) && isVisible(c))
            .toList();
    assertThat(api)
        .extracting(JavaClass::getSimpleName)
        .containsExactlyInAnyOrder("Ddmin", "Oracle", "Outcome", "Difference");
    assertThat(api.stream().flatMap(ArchitectureTest::typesInSignatures))
        .allMatch(
            type ->
                type.isPrimitive()
                    || type.getPackageName().startsWith("java.")
                    || api.contains(type));
  }

  private static Stream<JavaClass> typesInSignatures(JavaClass type) {
    Stream<JavaClass> above =
        Stream.of(
                type.getSuperclass().stream(),
                type.getInterfaces().stream(),
                type.getTypeParameters().stream())
            .flatMap(types -> types)
            .flatMap(named -> named.getAllInvolvedRawTypes().stream());
    Stream<JavaClass> inMembers =
        type.getMembers().stream()
            .filter(ArchitectureTest::isVisible)
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    Stream<JavaClass> thrown =
        type.getThrowsDeclarations().stream()
            .filter(declaration -> isVisible(declaration.getLocation()))
            .map(declaration -> declaration.getRawType());
    return Stream.of(above, inMembers, thrown).flatMap(types -> types);
  }

  private static boolean isVisible(HasModifiers item) {
    return item.getModifiers().contains(PUBLIC) || item.getModifiers().contains(PROTECTED);
  }

  @Test
  void searchesKnowNoFileProcessThreadOrClock() {
    noClasses()
        .that()
        .resideInAnyPackage("dev.ddmin.core..", "dev.ddmin.reduce..", "dev.ddmin.isolate..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "java\\.(nio\\.file|time|util\\.concurrent)\\..*|java\\.io\\.File.*"
                + "|java\\.lang\\.(Thread|Process.*)")
        .check(CLASSES);
  }
}
