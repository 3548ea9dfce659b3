package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ways to run a query through JDBC that golden files cannot express. */
class JdbcUseTest {
    private static final String TOTALS = "SELECT g, SUM(v) FROM t GROUP BY g";
    private static final String ENDLESS = "SELECT COUNT(*) FROM t a, t b, t c, t d WHERE a.v + b.v > c.v * d.v";

    @AutoClose
    private final TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT);

    private Connection plain;
    private Connection accelerated;

    @BeforeEach
    void createTable() throws SQLException {
        plain = databases.plain(Login.MAIN).connection();
        accelerated = databases.accelerated(Login.MAIN).connection();
        databases.execute(
                "CREATE TABLE t(id INT PRIMARY KEY, g INT, v INT) AS SELECT x, MOD(x, 3), x FROM SYSTEM_RANGE(1, 2000)");
    }

    @Test
    void aResultScrollsAndUpdatesItsTable() throws SQLException {
        String sql = "SELECT id, v FROM t WHERE g = 1";
        for (Connection connection : List.of(plain, accelerated)) {
            try (Statement statement =
                            connection.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_UPDATABLE);
                    ResultSet rows = statement.executeQuery(sql)) {
                rows.last();
                rows.updateInt("v", -5);
                rows.updateRow();
                rows.absolute(2);
                rows.deleteRow();
                assertThat(rows.previous()).isTrue();
                assertThat(rows.getInt("id")).isEqualTo(1);
            }
        }
        assertMode(sql, Acceleration.FULL_QUERY);
        assertSame(TOTALS, Acceleration.FULL_QUERY);
    }

    @Test
    void anOpenResultOutlivesLaterExecutionsAndTheReservation() throws SQLException {
        Answer expected = Answer.read(plain.createStatement().executeQuery(TOTALS));
        try (Statement first = accelerated.createStatement();
                ResultSet open = first.executeQuery(TOTALS)) {
            databases.execute("DELETE FROM t WHERE id > 5");
            assertSame(TOTALS, Acceleration.FULL_QUERY);
            Sql.execute(accelerated, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
            assertThat(Answer.read(open).toTable(10).lines())
                    .isEqualTo(expected.toTable(10).lines());
        }
    }

    @Test
    void aResultSpillsToDisk(@TempDir Path folder) throws SQLException {
        try (Connection file =
                        DriverManager.getConnection("jdbc:h2:" + folder.resolve("spill") + ";MAX_MEMORY_ROWS=10");
                Statement statement =
                        file.createStatement(ResultSet.TYPE_SCROLL_INSENSITIVE, ResultSet.CONCUR_READ_ONLY)) {
            statement.execute("CREATE TABLE t AS SELECT x, MOD(x, 2) odd FROM SYSTEM_RANGE(1, 500)");
            statement.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 1); SET BI_ENGINE REQUIRED");
            try (ResultSet rows = statement.executeQuery("SELECT odd FROM t ORDER BY x DESC")) {
                assertThat(rows.absolute(500)).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(1);
                assertThat(rows.first()).isTrue();
                assertThat(rows.getInt(1)).isZero();
            }
            try (ResultSet rows = statement.executeQuery(
                    "SELECT COUNT(*) FROM SYSTEM_RANGE(1, 900) r WHERE ROWNUM() > 0 AND r.x IN (SELECT x FROM t WHERE odd = 1)")) {
                rows.next();
                assertThat(rows.getInt(1)).isEqualTo(250);
            }
        }
    }

    @Test
    void aScriptFileRunsItsQueriesWhole(@TempDir Path folder) throws Exception {
        String join = "SELECT a.g, SUM(b.v) FROM t a JOIN t b ON a.id = b.id GROUP BY a.g";
        Path script = Files.writeString(folder.resolve("report.sql"), join + ";CREATE TABLE totals(g, v) AS " + join);
        for (Connection connection : List.of(plain, accelerated)) {
            try (PreparedStatement run = connection.prepareStatement("RUNSCRIPT FROM ?")) {
                run.setString(1, script.toString());
                run.execute();
            }
        }
        assertMode(join, Acceleration.FULL_QUERY);
        assertMode("CREATE TABLE totals(g, v) AS " + join, Acceleration.FULL_INPUT);
        assertSame("TABLE totals", Acceleration.FULL_QUERY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ENDLESS,
                "CREATE TABLE c(n) AS " + ENDLESS,
                "SELECT ROWNUM(), (" + ENDLESS + ")",
                ENDLESS + "; VALUES 1"
            })
    void aTimeoutStopsIt(String sql) throws SQLException {
        Sql.execute(accelerated, "SET QUERY_TIMEOUT 200");
        assertCancelled(() -> Sql.execute(accelerated, sql));
        Sql.execute(accelerated, "SET QUERY_TIMEOUT 0");
        assertSame(TOTALS, Acceleration.FULL_QUERY);
    }

    @Test
    void aCancelStopsItAfterARecompilation() throws SQLException {
        try (PreparedStatement statement = accelerated.prepareStatement(ENDLESS)) {
            databases.execute("CREATE TABLE other(a INT)");
            CompletableFuture<Void> cancel = whileRunning(statement::cancel);
            assertCancelled(statement::execute);
            cancel.join();
        }
        assertSame(TOTALS, Acceleration.FULL_QUERY);
    }

    @Test
    void aQueryOutlivesItsReservation() throws SQLException {
        Connection admin = databases.accelerated(Login.admin("admin")).connection();
        try (Statement statement = accelerated.createStatement()) {
            CompletableFuture<Void> removal = whileRunning(() -> {
                Sql.execute(admin, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)");
                Sql.execute(admin, "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1)");
                statement.cancel();
            });
            assertCancelled(() -> statement.execute(ENDLESS));
            removal.join();
        }
        assertThat(databases.acceleration(ENDLESS).orElseThrow().hasInternalError())
                .isFalse();
        assertSame(TOTALS, Acceleration.FULL_QUERY);
    }

    private interface Action {
        void run() throws SQLException;
    }

    /** Acts on another thread once JOBS shows the endless query. */
    private CompletableFuture<Void> whileRunning(Action action) throws SQLException {
        Client watcher = databases.accelerated(Login.admin("watcher"));
        return CompletableFuture.runAsync(
                () -> {
                    try (PreparedStatement running = watcher.connection()
                            .prepareStatement(
                                    "SELECT 1 FROM INFORMATION_SCHEMA.JOBS WHERE state = 'RUNNING' AND query = ?")) {
                        running.setString(1, ENDLESS);
                        while (!running.executeQuery().next()) {
                            Thread.yield();
                        }
                        action.run();
                    } catch (SQLException e) {
                        throw new IllegalStateException(e);
                    }
                },
                CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
    }

    private static void assertCancelled(Action action) {
        assertThatThrownBy(action::run)
                .isInstanceOfSatisfying(
                        SQLException.class,
                        error -> assertThat(error.getErrorCode()).isEqualTo(57014));
    }

    private void assertSame(String sql, String mode) throws SQLException {
        Outcome expected = databases.plain(Login.MAIN).run(sql);
        assertThat(expected).isInstanceOf(Outcome.Rows.class);
        assertThat(databases.accelerated(Login.MAIN).run(sql)).hasToString(expected.toString());
        assertMode(sql, mode);
    }

    private void assertMode(String sql, String mode) throws SQLException {
        assertThat(databases.acceleration(sql).map(Acceleration::mode)).contains(mode);
    }
}
