package dev.biengine.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** H2's own server program with {@code -javaagent}, and clients that know nothing of the plugin. */
class StockServerIT {
    private static Process server;
    private static String tcpPort;
    private static String postgresPort;

    @BeforeAll
    static void startServer(@TempDir Path folder) throws IOException {
        server = Jars.jvm(List.of(Jars.H2), "-javaagent:" + Jars.PLUGIN, "-Dh2.bindAddress=127.0.0.1")
                .start(
                        "org.h2.tools.Server",
                        List.of(
                                "-tcp",
                                "-tcpPort",
                                "0",
                                "-pg",
                                "-pgPort",
                                "0",
                                "-ifNotExists",
                                "-baseDir",
                                folder.toString()));
        BufferedReader output = server.inputReader();
        tcpPort = port(output.readLine(), "TCP");
        postgresPort = port(output.readLine(), "PG");
    }

    @AfterAll
    static void stopServer() throws InterruptedException {
        server.destroy();
        server.waitFor();
    }

    @Test
    void aTcpClientWithOnlyTheStockJar() throws Exception {
        assertThat(Jars.jvm(List.of(Jars.H2))
                        .run(Route.DRIVER_MANAGER, "jdbc:h2:tcp://127.0.0.1:" + tcpPort + "/tcp", Report.statements()))
                .isEqualTo(Report.OUTPUT);
    }

    @Test
    void thePostgresDriver() throws SQLException {
        try (TestConnection db = TestConnection.open("jdbc:postgresql://127.0.0.1:" + postgresPort + "/postgres")) {
            assertThat(db.rows(Report.statements())).isEqualTo(Report.OUTPUT);
        }
    }

    private static String port(String announcement, String kind) {
        assertThat(announcement).startsWith(kind + " server running at ");
        return announcement.replaceFirst(".*:(\\d+) .*", "$1");
    }
}
