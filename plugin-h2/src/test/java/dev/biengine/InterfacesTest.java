package dev.biengine;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.h2.tools.Server;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same report through each way into H2. */
class InterfacesTest {
    private static final String BLOCK =
            "BEGIN DECLARE n DEFAULT 20; SET n = n + 1; SELECT FORMAT('%s;%d', \"it's\", 2 * n); END";

    private final List<Server> servers = new ArrayList<>();

    @TempDir
    private Path folder;

    @BeforeAll
    static void install() {
        assertThat(BiEngine.install()).isTrue();
    }

    @AfterEach
    void stopServers() {
        servers.forEach(Server::stop);
    }

    @Test
    void embedded() throws SQLException {
        for (String url : List.of(TestConnection.memoryUrl(), "jdbc:h2:" + folder.resolve("shop"))) {
            try (TestConnection db = TestConnection.open(url)) {
                assertThat(db.rows(Report.statements())).isEqualTo(Report.OUTPUT);
            }
        }
    }

    @Test
    void severalStatementsInOneText() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute(String.join(";", Report.statements()));
            assertThat(db.rows(Report.MODE)).containsExactly(Report.ACCELERATED);
        }
    }

    @Test
    void runScript() throws IOException, SQLException {
        Path script = Files.writeString(
                folder.resolve("report.sql"), "\uFEFF-- A report\r\n" + String.join(";\r\n", Report.statements()));
        try (TestConnection db = TestConnection.open()) {
            db.execute(RESERVE, "RUNSCRIPT FROM '" + script + "'");
            assertThat(db.rows(Report.MODE + " AND parent_job_id IS NOT NULL")).containsExactly(Report.ACCELERATED);
        }
    }

    @Test
    void tcpServerWithAStockClient() throws Exception {
        int port = start(Server.createTcpServer("-tcpPort", "0", "-ifNotExists"));
        String url = "jdbc:h2:tcp://127.0.0.1:" + port + "/mem:tcp";
        assertThat(ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, Report.statements()))
                .isEqualTo(Report.OUTPUT);
        assertThat(ForkedJvm.plainH2().run(Route.DRIVER_MANAGER, url, BLOCK)).containsExactly("it's;42");
    }

    @ParameterizedTest
    @ValueSource(strings = {"extended", "simple"})
    void postgresServer(String protocol) throws SQLException {
        int port = start(Server.createPgServer("-pgPort", "0", "-ifNotExists", "-key", "shop", "mem:" + protocol));
        try (TestConnection db =
                TestConnection.open("jdbc:postgresql://127.0.0.1:" + port + "/shop?preferQueryMode=" + protocol)) {
            assertThat(db.rows(Report.statements())).isEqualTo(Report.OUTPUT);
            assertThat(db.rows("SELECT size, preferred_tables FROM INFORMATION_SCHEMA.BI_CAPACITIES"))
                    .containsExactly("1073741824|{}");
            assertThat(db.rows("SELECT * FROM INFORMATION_SCHEMA.JOBS")).anyMatch(job -> job.contains("ROW ("));
            if (protocol.equals("simple")) {
                // In its other mode, this client cuts the text at semicolons itself.
                assertThat(db.rows(BLOCK + "; SET BI_ENGINE AUTO")).containsExactly("it's;42");
            }
            assertThat(db.error("SET BI_ENGINE SOMETIMES")).contains("[*]SOMETIMES");
        }
    }

    @Test
    void console() throws Exception {
        String home = "http://127.0.0.1:" + start(Server.createWebServer("-webPort", "0", "-properties", "null")) + "/";
        HttpClient browser =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
        try (TestConnection db = TestConnection.open()) {
            String session = Pattern.compile("jsessionid=\\w+")
                    .matcher(get(browser, home))
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group();
            get(
                    browser,
                    home + "login.do?" + session + "&driver=org.h2.Driver&user=sa&password=sa&url=" + encode(db.url()));
            String page = get(
                    browser, home + "query.do?" + session + "&sql=" + encode(String.join(";", Report.statements())));
            assertThat(page).contains("<td>2550</td>", "<td>" + Report.ACCELERATED + "</td>");
            assertThat(get(browser, home + "query.do?" + session + "&sql=" + encode(BLOCK + "; SELECT 6 * 9")))
                    .contains("s;42</td>", "<td>54</td>");
        }
    }

    private int start(Server server) throws SQLException {
        servers.add(server.start());
        return server.getPort();
    }

    private static String get(HttpClient browser, String address) throws IOException, InterruptedException {
        return browser.send(HttpRequest.newBuilder(URI.create(address)).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
