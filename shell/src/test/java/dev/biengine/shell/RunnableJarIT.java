package dev.biengine.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, used in each of its three ways by a JVM of its own. */
class RunnableJarIT {
    private static final String JAR =
            Path.of("target/bi-engine.jar").toAbsolutePath().toString();
    private static final String SQL = """
            ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 1);
            SELECT size FROM INFORMATION_SCHEMA.BI_CAPACITIES""";
    private static final String GIBIBYTE = "1073741824";

    @TempDir
    private Path folder;

    @Test
    void runsWithoutNoise() throws Exception {
        assertThat(java("-jar", JAR, "demo", "--rows", "1000"))
                .contains("The whole dashboard")
                .doesNotContain("SLF4J", "WARN");
    }

    @Test
    void isAClassPathEntry() throws Exception {
        assertThat(java("-cp", JAR, program("java.sql.DriverManager.getConnection(\"jdbc:h2:mem:\")"), SQL))
                .isEqualTo(GIBIBYTE);
    }

    @Test
    void isAnAgent() throws Exception {
        String program = program("new org.h2.jdbc.JdbcConnection(\"jdbc:h2:mem:\", null, null, null, false)");
        assertThat(java("-javaagent:" + JAR, "-cp", JAR, program, SQL)).isEqualTo(GIBIBYTE);
    }

    @Test
    void registersNoOtherDrivers() throws IOException {
        try (JarFile jar = new JarFile(JAR);
                InputStream drivers = jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver"))) {
            assertThat(new String(drivers.readAllBytes(), StandardCharsets.UTF_8).lines())
                    .containsExactlyInAnyOrder("dev.biengine.Driver", "org.h2.Driver");
        }
    }

    /** A source file that runs two statements, and prints the second one's value. */
    private String program(String connection) throws IOException {
        return Files.writeString(folder.resolve("Program.java"), """
                class Program {
                    public static void main(String[] arguments) throws Exception {
                        var statement = %s.createStatement();
                        statement.execute(arguments[0].split(";")[0]);
                        var result = statement.executeQuery(arguments[0].split(";")[1]);
                        result.next();
                        System.out.print(result.getString(1));
                    }
                }""".formatted(connection))
                .toString();
    }

    private static String java(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
