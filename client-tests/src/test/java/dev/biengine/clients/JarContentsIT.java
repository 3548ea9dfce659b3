package dev.biengine.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** Nothing in the jar can meet an application's own libraries. */
class JarContentsIT {
    private static final List<String> OUTSIDE = List.of(
            "org.h2",
            "org.springframework",
            // Libraries that are left out.
            "dev.biengine.shaded",
            // Annotations.
            "javax.annotation",
            "org.apiguardian",
            "org.checkerframework",
            "org.immutables",
            "org.jspecify");

    @Test
    void allOfItLiesUnderOurName() throws IOException {
        assertThat(files())
                .filteredOn(name -> !name.startsWith("dev/biengine/") && !name.startsWith("META-INF/licenses/"))
                .containsExactlyInAnyOrder(
                        "META-INF/MANIFEST.MF",
                        "META-INF/spring.factories",
                        "META-INF/services/java.sql.Driver",
                        "META-INF/services/dev.biengine.shaded.org.slf4j.spi.SLF4JServiceProvider");
    }

    @Test
    void itDeclaresOnlyOurDriver() throws IOException {
        try (JarFile jar = new JarFile(Jars.PLUGIN.toFile())) {
            assertThat(jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver")))
                    .hasContent("dev.biengine.Driver");
        }
    }

    @Test
    void itLinksOnlyToH2SpringAndAnnotations() {
        StringWriter report = new StringWriter();
        PrintWriter output = new PrintWriter(report);
        ToolProvider.findFirst("jdeps").orElseThrow().run(output, output, "-verbose:package", Jars.PLUGIN.toString());
        assertThat(report.toString()
                        .lines()
                        .filter(line -> line.startsWith(" ") && line.endsWith("not found"))
                        .map(line -> line.trim().split(" +")[2])
                        .distinct())
                .contains("org.h2.engine")
                .allMatch(name -> OUTSIDE.stream().anyMatch(name::startsWith));
    }

    @Test
    void itKeepsLicencesAndNotices() throws IOException {
        List<String> files = files();
        assertThat(files).contains("META-INF/licenses/README.txt");
        for (String library :
                List.of("calcite-core", "avatica-core", "arrow-memory-core", "jackson-core", "objenesis")) {
            assertThat(files)
                    .anyMatch(name -> name.matches("META-INF/licenses/" + library + "-.*/LICENSE"))
                    .anyMatch(name -> name.matches("META-INF/licenses/" + library + "-.*/NOTICE"));
        }
    }

    private static List<String> files() throws IOException {
        try (JarFile jar = new JarFile(Jars.PLUGIN.toFile())) {
            return jar.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(JarEntry::getName)
                    .toList();
        }
    }
}
