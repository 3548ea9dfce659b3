package dev.biengine;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

/** The boundaries between the modules, and inside the plugin. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.biengine");

    private static final String GRAMMAR = "dev.biengine.grammar..";
    private static final String PARSER = "dev.biengine.parser..";
    private static final String ACCELERATOR = "dev.biengine.accelerator..";
    private static final String INTERNALS = "dev.biengine.plugin.internals..";
    private static final String COMMAND = "dev.biengine.plugin.command..";
    private static final String[] SHARED_BY_THE_JVM = {
        "dev.biengine.accelerator.memory", "dev.biengine.accelerator.background"
    };
    private static final String ANTLR = "org.antlr..";

    @Test
    void theGrammarAndTheParserUseOnlyAntlr() {
        classes()
                .that()
                .resideInAnyPackage(GRAMMAR, PARSER)
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(GRAMMAR, PARSER, ANTLR, "java..", "org.jspecify..")
                .check(CLASSES);
    }

    @Test
    void onlyTheParserSeesTheGrammar() {
        forbid(new String[] {GRAMMAR, PARSER}, GRAMMAR, ANTLR);
    }

    @Test
    void onlyThePluginSeesH2AndTheParser() {
        forbid(new String[] {"dev.biengine", "dev.biengine.plugin.."}, "org.h2..", "dev.biengine.plugin..");
        forbid(new String[] {PARSER, "dev.biengine.plugin.."}, PARSER);
    }

    @Test
    void onlyThePatchedH2CallsTheCommands() {
        forbid(new String[] {COMMAND}, COMMAND);
    }

    @Test
    void bytecodeAndReflectionStayInOnePackage() {
        forbid(new String[] {INTERNALS}, "org.objectweb.asm..");
        noClasses()
                .that()
                .resideOutsideOfPackages(INTERNALS, ACCELERATOR)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.(reflect\\..*|invoke\\.(MethodHandle|VarHandle).*)")
                .check(CLASSES);
    }

    @Test
    void whatRunsWithoutAReservationKnowsNothingOfTheAccelerator() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "dev.biengine",
                        INTERNALS,
                        "dev.biengine.plugin.(command|informationschema|job|reservation|state)..")
                .should()
                .dependOnClassesThat(resideInAnyPackage(ACCELERATOR, "org.apache.calcite..", "org.apache.arrow..")
                        .and(resideOutsideOfPackages(SHARED_BY_THE_JVM)))
                .check(CLASSES);
    }

    @Test
    void memoryAndBackgroundThreadsNeedNoneOfTheEngine() {
        classes()
                .that()
                .resideInAnyPackage(SHARED_BY_THE_JVM)
                .should()
                .onlyDependOnClassesThat(resideInAnyPackage(SHARED_BY_THE_JVM)
                        .or(resideOutsideOfPackages("dev.biengine..", "org.apache..")))
                .check(CLASSES);
    }

    @Test
    void nothingAsksForACollectionOrMakesThreadsOfItsOwn() {
        noClasses()
                .should()
                .callMethod(System.class, "gc")
                .orShould()
                .callMethod(Runtime.class, "gc")
                .check(CLASSES);
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.biengine.accelerator.background")
                .should()
                .callConstructorWhere(target(owner(assignableTo(Thread.class).or(assignableTo(Executor.class)))))
                .check(CLASSES);
    }

    private static void forbid(String[] except, String... used) {
        noClasses()
                .that()
                .resideOutsideOfPackages(except)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(used)
                .check(CLASSES);
    }
}
