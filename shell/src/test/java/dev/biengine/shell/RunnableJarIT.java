package dev.biengine.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.tools.answer.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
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
    void passesOnTheEnginesWarnings() throws Exception {
        assertThat(java("-jar", JAR, "sql", "-q", "-e", "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1048576)"))
                .matches("WARN The reservation of \\d+ bytes is capped.*\\R");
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

    @Test
    void loadsParquetAndAnswersInAPipe() throws Exception {
        Path file = ParquetFiles.write(folder.resolve("a.parquet"), "SELECT 12.34 AS price", "COMPRESSION zstd");
        String shop = folder.resolve("shop").toString();

        assertThat(java("-jar", JAR, "load", shop, "t", file.toString())).contains("Loaded 1 row");
        Process sql = start("-jar", JAR, "sql", shop, "-q", "--format", "json");
        try (Writer input = sql.outputWriter()) {
            input.write("TABLE t");
        }

        assertThat(outputOf(sql)).isEqualTo("{\"PRICE\":12.34}\n");
    }

    @Test
    @Timeout(60)
    void servesOnLoopbackAndCreatesNoDatabase() throws Exception {
        Path shop = folder.resolve("shop");
        Path file = Files.writeString(folder.resolve("a.csv"), "n\n1\n2");
        Run.of("sql", "--create", shop, "-e", "CREATE USER ann PASSWORD 'secret' ADMIN")
                .succeeded();
        Process server = serve(shop.toString(), "--postgres");
        try {
            List<String> urls = urlsOf(server);
            // H2 calls itself localhost only when it is bound to that address.
            assertThat(urls.subList(0, 3)).allMatch(url -> url.contains("//localhost:"));

            String h2 = urls.get(0) + ";PASSWORD=" + urls.get(3);
            Run.of("load", h2, "t", file).succeeded();
            assertThat(Run.of("sql", h2, "-e", SQL + "; SET BI_ENGINE ALWAYS; SELECT SUM(n) FROM t")
                            .err())
                    .contains("FULL_QUERY");
            Run.of("sql", urls.get(0) + "x", "-e", "SELECT 1").failedWith("not found");
            try (Connection postgres = DriverManager.getConnection("jdbc:" + urls.get(1), "ann", "secret");
                    ResultSet sum = postgres.createStatement().executeQuery("SELECT SUM(n) FROM t")) {
                sum.next();
                assertThat(sum.getInt(1)).isEqualTo(3);
            }
            try (InputStream page = URI.create(urls.get(2)).toURL().openStream()) {
                assertThat(page).asString(StandardCharsets.UTF_8).contains("H2 Console");
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    @Test
    @Timeout(60)
    void aPostgresClientCannotChangeTheModeOfOthers() throws Exception {
        String sorted = "SELECT n FROM (VALUES 1, NULL) t(n) ORDER BY n";
        for (String name : List.of("shop", "stock", "idle")) {
            Run.of("sql", "--create", folder.resolve(name), "-e", "CREATE USER ann PASSWORD 'secret' ADMIN")
                    .succeeded();
        }
        Process server = serve(folder.resolve("shop").toString());
        try {
            List<String> urls = urlsOf(server);
            for (String name : List.of("shop", "stock")) {
                try (Connection h2 =
                        DriverManager.getConnection(urls.get(0).replace("shop", name), "sa", urls.get(3))) {
                    assertThatThrownBy(() -> DriverManager.getConnection(
                                    "jdbc:" + urls.get(1).replace("NAME", name), "ann", "secret"))
                            .isInstanceOf(SQLException.class);
                    assertThat(server.inputReader().readLine())
                            .contains(name + " is not open in PostgreSQL mode", "--postgres");
                    assertThat(Answer.of(h2, sorted).rows()).hasToString("[[null], [1]]");
                }
            }
            try (Connection postgres = DriverManager.getConnection(
                            "jdbc:" + urls.get(1).replace("NAME", "idle"), "ann", "secret");
                    ResultSet first = postgres.createStatement().executeQuery(sorted)) {
                first.next();
                assertThat(first.getInt(1)).isEqualTo(1);
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
    }

    @Test
    void postgresModeNeedsADatabase() throws Exception {
        Process server = serve("--postgres");

        assertThat(server.inputReader().readLine()).isEqualTo("--postgres needs a DATABASE");
        assertThat(server.waitFor()).isEqualTo(2);
    }

    private static Process serve(String... arguments) throws IOException {
        Stream<String> anyPorts = Stream.of("-jar", JAR, "serve", "--tcp-port=0", "--pg-port=0", "--web-port=0");
        return start(Stream.concat(anyPorts, Stream.of(arguments)).toArray(String[]::new));
    }

    /** Those of the TCP server, the PostgreSQL server and the console, and then the password. */
    private static List<String> urlsOf(Process server) {
        return server.inputReader()
                .lines()
                .skip(1)
                .limit(4)
                .map(line -> line.strip().split(" +", -1)[1])
                .toList();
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
        return outputOf(start(arguments));
    }

    private static Process start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(arguments));
        // As in the launcher: Java 24 and later would warn that Arrow uses Unsafe.
        command.add(0, "-Dsun.misc.unsafe.memory.access=allow");
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        return new ProcessBuilder(command).redirectErrorStream(true).start();
    }

    private static String outputOf(Process process) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
