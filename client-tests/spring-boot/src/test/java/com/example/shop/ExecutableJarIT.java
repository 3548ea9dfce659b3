package com.example.shop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class ExecutableJarIT {
    private static final String JAR = "target/shop.jar";
    private static final String REPORT =
            "[Revenue[region=north, total=6250.00], Revenue[region=south, total=18750.00]]";
    private static final String UNSUPPORTED = "BI Engine is not active: H2 2.2.224 is not supported";

    @Test
    void theManagedH2IsAccelerated() throws Exception {
        assertThat(java(0, "-jar", JAR, "--biengine.strict=true"))
                .contains(REPORT, "HikariDataSource on H2 " + System.getProperty("managed.h2"), "JOBS says [FULL]")
                .doesNotContain("biengine", "SLF4J");
    }

    @Test
    @EnabledIfSystemProperty(named = "managed.h2", matches = "2.3.232", disabledReason = "Once is enough")
    void anUnsupportedH2RunsUnacceleratedAndTheLogSaysWhy() throws Exception {
        // Plain H2 does not know the second migration's statement.
        assertThat(withUnsupportedH2(0, "--spring.flyway.target=1"))
                .contains(REPORT, "HikariDataSource on H2 2.2.224")
                .containsPattern("WARN .* dev\\.biengine\\.BiEngine +: " + UNSUPPORTED)
                .doesNotContain("JOBS says");
    }

    @Test
    void theStrictSettingFailsStartUp() throws Exception {
        assertThat(withUnsupportedH2(1, "--biengine.strict=true")).contains("IllegalStateException: " + UNSUPPORTED);
    }

    /** This launcher puts {@code loader.path} in front of the jar's own libraries. */
    private static String withUnsupportedH2(int status, String setting) throws Exception {
        return java(
                status,
                "-Dloader.path=target/dependency/h2-2.2.224.jar",
                "-cp",
                JAR,
                "org.springframework.boot.loader.launch.PropertiesLauncher",
                setting);
    }

    private static String java(int status, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }
}
