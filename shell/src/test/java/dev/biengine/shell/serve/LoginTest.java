package dev.biengine.shell.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.shell.Main;
import dev.biengine.tools.answer.Answer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.h2.api.ErrorCode;
import org.h2.security.SHA256;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Logins to one {@code serve}, in a JVM of its own. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LoginTest {
    private static final String CONNECTED = "Test successful";

    @TempDir
    private static Path folder;

    private static Process server;
    private static String tcp;
    private static String postgres;
    private static String console;
    private static String secret;

    @BeforeAll
    static void serve() throws IOException, SQLException {
        create("other", "sa", "CREATE TABLE t(n INT) AS VALUES 7");
        create("lower;DATABASE_TO_LOWER=TRUE", "sa", "CREATE TABLE t(n INT PRIMARY KEY)");
        create("upper", "sa", "CREATE TABLE t(n INT) AS VALUES 7");
        create("nameless", "", "SELECT 1");
        create("renamed", "sa", "ALTER USER sa RENAME TO boss");
        create("linking", "sa", "CREATE LINKED TABLE t('', 'jdbc:h2:" + folder.resolve("other") + "', 'sa', '', 'T')");
        create("shop", "sa", """
                CREATE USER deputy PASSWORD '' ADMIN;
                CREATE USER ann PASSWORD 'ann' ADMIN;
                CREATE USER guest PASSWORD ''""");
        Files.createFile(folder.resolve("blank.mv.db"));
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dh2.delayWrongPasswordMin=0",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        folder.resolve("shop").toString(),
                        "--postgres",
                        "--tcp-port=0",
                        "--pg-port=0",
                        "--web-port=0")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> printed = server.inputReader()
                .lines()
                .skip(1)
                .limit(4)
                .map(line -> line.strip().split(" +", -1)[1])
                .toList();
        tcp = printed.get(0).replace("/shop", "/");
        postgres = "jdbc:" + printed.get(1);
        console = printed.get(2);
        secret = printed.get(3);
    }

    @AfterAll
    static void stopAndFindTheStoredPasswordUnchanged() throws InterruptedException, SQLException {
        server.destroy();
        server.waitFor();
        assertThat(userOf("jdbc:h2:" + folder.resolve("shop"), "sa", "")).isEqualTo("[[SA]]");
    }

    @ParameterizedTest
    @CsvSource({"shop, SA", "shop, DEPUTY", "other, SA", "nameless, ''"})
    void anAdminNeedsTheSecretInPlaceOfAnEmptyPassword(String database, String admin) throws Exception {
        assertRefused(tcp + database, admin, "");
        assertThat(inConsole("", "jdbc:h2:./" + database, admin, "")).contains("28000");

        assertThat(userOf(tcp + database, admin, secret)).isEqualTo("[[" + admin + "]]");
        assertThat(inConsole("", "jdbc:h2:./" + database, admin, secret)).contains(CONNECTED);
    }

    @Test
    void soDoesOneWhoWasRenamed() throws SQLException {
        String hash = HexFormat.of().formatHex(SHA256.getKeyPasswordHash("SA", new char[0]));
        assertRefused(tcp + "renamed;PASSWORD_HASH=TRUE", "boss", hash);
        assertThat(userOf(tcp + "renamed", "boss", secret)).isEqualTo("[[BOSS]]");
    }

    @Test
    void soDoesAPostgresClient() throws SQLException {
        assertThatThrownBy(() -> userOf(postgres, "sa", "")).isInstanceOf(SQLException.class);
        assertThat(userOf(postgres, "sa", secret)).isEqualTo("[[SA]]");
    }

    @Test
    void aPostgresClientCannotOpenADatabaseWithoutItsTables() throws SQLException {
        assertThat(userOf(postgres.replace("/shop", "/lower"), "sa", secret)).isEqualTo("[[SA]]");

        assertThatThrownBy(() -> userOf(postgres.replace("/shop", "/upper"), "sa", secret))
                .isInstanceOf(SQLException.class);
        try (Connection upper = DriverManager.getConnection(tcp + "upper", "sa", secret)) {
            assertThat(Answer.of(upper, "TABLE t").rows()).hasToString("[[7]]");
        }
    }

    @Test
    void aRefusedLoginRunsNothing() throws SQLException {
        assertRefused(tcp + "shop;INIT=ALTER USER ann SET PASSWORD 'other'", "sa", "");
        assertThat(userOf(tcp + "shop", "ann", "ann")).isEqualTo("[[ANN]]");
    }

    @Test
    void otherLoginsAreAsTheyWere() throws SQLException {
        assertThat(userOf(tcp + "shop", "guest", "")).isEqualTo("[[GUEST]]");
        assertRefused(tcp + "shop", "ann", secret);
        try (Connection linking = DriverManager.getConnection(tcp + "linking", "sa", secret)) {
            assertThat(Answer.of(linking, "TABLE t").rows()).hasToString("[[7]]");
        }
    }

    @Test
    void nobodyBecomesTheAdminOfAFileWithoutUsers() {
        assertRefused(tcp + "blank", "sa", "");
        assertRefused(tcp + "blank", "sa", "mine");
    }

    @Test
    void theConsoleOffersNoDriverThatNeedsNoLogin() throws IOException {
        assertThat(inConsole("org.apache.calcite.jdbc.Driver", "jdbc:calcite:", "", ""))
                .contains("only to H2");
        assertThat(inConsole("", "jdbc:h2:mem:new", "sa", "")).doesNotContain(CONNECTED);
    }

    private static void create(String database, String admin, String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve(database), admin, "");
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private static void assertRefused(String url, String user, String password) {
        assertThatThrownBy(() -> userOf(url, user, password))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getErrorCode()).isEqualTo(ErrorCode.WRONG_USER_OR_PASSWORD));
    }

    private static String userOf(String url, String user, String password) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url, user, password)) {
            return Answer.of(connection, "SELECT UPPER(CURRENT_USER)").rows().toString();
        }
    }

    /** The page that the button Test Connection leads to. */
    private static String inConsole(String driver, String url, String user, String password) throws IOException {
        String session = Pattern.compile("jsessionid=\\w+")
                .matcher(page(""))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        return page("/test.do?%s&language=en&driver=%s&url=%s&user=%s&password=%s"
                        .formatted(session, driver, URLEncoder.encode(url, UTF_8), user, password))
                .replace("&nbsp;", " ");
    }

    private static String page(String path) throws IOException {
        try (InputStream page = URI.create(console + path).toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }
}
