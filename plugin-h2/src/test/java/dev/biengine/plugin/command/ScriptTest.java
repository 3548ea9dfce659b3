package dev.biengine.plugin.command;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.biengine.plugin.testing.Client;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.TestConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScriptTest {
    /** Rebuilds a table under a new name, swaps it into the preferred list, and warms it. */
    private static final String PIPELINE = """
            BEGIN
              CREATE OR REPLACE TABLE `acme.mart.day$2` CLUSTER BY shop AS
                SELECT shop, COUNTIF(amount > 1) AS large FROM `acme.public.sales` GROUP BY 1;
            END;
            BEGIN # don't lose the others; they are someone's
              DECLARE entries STRING DEFAULT (
                SELECT STRING_AGG(FORMAT('"%s"', entry) ORDER BY entry) FROM (
                  SELECT entry FROM `region-us`.INFORMATION_SCHEMA.BI_CAPACITIES, UNNEST(preferred_tables) AS entry
                  WHERE NOT STARTS_WITH(LOWER(entry), 'mart.day$')
                  UNION DISTINCT SELECT TRIM('`mart.day$2`', '`')));
              EXECUTE IMMEDIATE FORMAT('''
                ALTER BI_CAPACITY SET OPTIONS (preferred_tables = [%s])
              ''', entries);
              INSERT INTO log VALUES (LENGTH('it\\'s;') + LENGTH(\"""a
            b\"""));
            END;
            SELECT COUNT(*) FROM `mart.day$2`;
            INSERT INTO log SELECT SUM(large) FROM mart.day$2;
            """;

    @AutoClose
    private TestConnection db;

    @TempDir
    private Path folder;

    @BeforeEach
    void reserve() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE SCHEMA mart; CREATE TABLE mart.day$1(a INT); CREATE TABLE log(n INT)",
                "CREATE TABLE sales(shop INT, amount INT) AS VALUES (1, 1), (1, 2), (2, 3)",
                RESERVE);
    }

    @Test
    void aPipelineGivesTheSameResultHoweverItIsSavedOrSent() throws IOException, SQLException {
        List<String> savings = List.of(
                PIPELINE,
                "\uFEFF" + PIPELINE.replace("\n", "\r\n"),
                PIPELINE.replace("  ", "\t"),
                PIPELINE.toLowerCase(Locale.ROOT),
                PIPELINE.replace("DECLARE entries", "Declare ENTRIES")
                        .stripTrailing()
                        .replaceAll(";$", ""));
        for (String saved : savings) {
            for (String sql : List.of(runScript(saved), saved)) {
                db.execute(
                        "DELETE FROM log",
                        "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.sales', 'mart.day$1'])",
                        sql);
                assertThat(db.rows("SELECT preferred_tables FROM INFORMATION_SCHEMA.BI_CAPACITIES", "TABLE log"))
                        .as(sql)
                        .containsExactly("[mart.day$2, public.sales]", "8", "2");
            }
        }
    }

    @Test
    void runScriptFindsTheEndOfLongBlocksAndLosesNothingAfterThem() throws IOException, SQLException {
        String insert = "INSERT INTO log VALUES 1;\n";
        String block = "BEGIN DECLARE s DEFAULT 'x\\'';\n" + insert.repeat(500) + "END;";
        db.execute(runScript("BEGIN; " + insert + "COMMIT;" + block + insert.repeat(500) + block + block + insert));
        assertThat(db.rows("SELECT COUNT(*) FROM log")).containsExactly("2002");
        assertThat(db.error(runScript("BEGIN " + insert))).startsWith("42001: Line 2 of the script");
        assertThat(db.error(runScript("BEGIN " + insert.repeat(50_000) + "END")))
                .contains("1048576 characters");
    }

    @Test
    void noStoredDefinitionKeepsTheNameOfAVariable() throws Exception {
        String url = "jdbc:h2:" + folder.resolve("shop");
        String script = "BEGIN DECLARE v DEFAULT 2; %s; END";
        try (TestConnection file = TestConnection.open(url)) {
            for (String create : List.of("CREATE TABLE", "CREATE OR REPLACE TABLE")) {
                assertThat(file.error(script.formatted(create + " lost(a INT, g INT GENERATED ALWAYS AS (a + v))")))
                        .contains("The variable V in the generated column G");
            }
            assertThat(file.rows(script.formatted("""
        CREATE TABLE shadow(v INT, g INT GENERATED ALWAYS AS (v + 1));
        CREATE TABLE t(a INT CHECK (a > v), b INT DEFAULT (SELECT MAX(X) FROM SYSTEM_RANGE(1, v)));
        CREATE VIEW w AS SELECT X + v FROM SYSTEM_RANGE(v, 2 * v, v);
        SELECT * FROM (SELECT COUNT(*) FROM SYSTEM_RANGE(1, v))"""))).containsExactly("2");
        }
        assertThat(ForkedJvm.plainH2()
                        .run(
                                Client.Route.DRIVER_MANAGER,
                                url,
                                "INSERT INTO shadow(v) VALUES 7",
                                "INSERT INTO t(a) VALUES 3",
                                "TABLE shadow",
                                "TABLE t",
                                "TABLE w"))
                .containsExactly("7|8", "3|2", "4", "6");
    }

    @Test
    void aFailureNamesItsLineAndStatement() {
        assertThatExceptionOfType(SQLException.class)
                .isThrownBy(() -> db.execute("""
                        -- Lines count from BEGIN.
                        BEGIN
                          DECLARE zero DEFAULT 0;
                          BEGIN
                            SELECT amount / zero
                            FROM sales;
                          END;
                        END"""))
                .withMessageStartingWith("Line 4 of the script: Division by zero")
                .withMessageContaining("SQL statement:\nSELECT amount / zero\n    FROM sales [")
                .returns("22012", SQLException::getSQLState);
        assertThat(db.error("BEGIN\nSELECT 1;\nSET x = 1;\nEND"))
                .isEqualTo("90008: Line 3 of the script: Variable \"x\" is not declared");
    }

    @Test
    void eachStepThatReadsOrWritesIsAChildJob() throws SQLException {
        db.execute("SET BI_ENGINE ALWAYS", """
                BEGIN
                  DECLARE low DEFAULT 1;
                  SET low = (SELECT MIN(amount) FROM sales);
                  SELECT SUM(amount) FROM sales WHERE amount > low AND "a" = 'a';
                END""");
        assertThat(db.rows("""
                        SELECT child.query, child.bi_engine_statistics.bi_engine_mode
                        FROM INFORMATION_SCHEMA.JOBS child JOIN INFORMATION_SCHEMA.JOBS script ON child.parent_job_id = script.job_id
                        WHERE script.statement_type = 'SCRIPT' AND script.query LIKE 'BEGIN%' ORDER BY child.creation_time"""))
                .containsExactly(
                        "SET low = (SELECT MIN(amount) FROM sales)|FULL",
                        "SELECT SUM(amount) FROM sales WHERE amount > low AND \"a\" = 'a'|FULL");
    }

    @Test
    void secretsStayOutOfJobs() throws SQLException {
        String declare = "BEGIN DECLARE s DEFAULT \"hunter\"; DECLARE t STRING; SET t = '''hunter''' || '2'; ";
        db.execute(
                declare + "EXECUTE IMMEDIATE 'CREATE USER a PASS' || 'WORD ?' USING s; END",
                declare + "EXECUTE IMMEDIATE FORMAT('CREATE USER b PASSWORD \"%s\"', t); END",
                declare + "EXECUTE IMMEDIATE FORMAT('INSERT INTO log SELECT LENGTH(\"%s\") # %s', s, t); END",
                "BEGIN CREATE USER c PASSWORD \"hunter\"; END");
        for (String failing : List.of(
                "SELECT CAST(s AS INT64) FROM sales",
                "SET t = (SELECT CAST(s AS INT64) FROM sales)",
                "EXECUTE IMMEDIATE 'CREATE USER d PASSWORD ' || s",
                "EXECUTE IMMEDIATE 'SELECT ' || s",
                "EXECUTE IMMEDIATE FORMAT('SELECT CAST(\"%s\" AS INT64) FROM sales', s)",
                "EXECUTE IMMEDIATE FORMAT('SELECT \"%s', s)")) {
            assertThat(db.error(declare + failing + "; END")).containsIgnoringCase("hunter");
        }
        assertThat(db.rows("SELECT query, error_result FROM INFORMATION_SCHEMA.JOBS"))
                .anyMatch(job -> job.startsWith("CREATE USER b PASSWORD '***'"))
                .noneMatch(job -> job.toLowerCase(Locale.ROOT).contains("hunter"));
    }

    @Test
    void cancellingAScriptStopsItsRunningStep() throws SQLException {
        try (Statement statement = db.jdbc().createStatement();
                TestConnection watcher = db.connectAs("sa")) {
            CompletableFuture<SQLException> failure = CompletableFuture.supplyAsync(() -> catchThrowableOfType(
                    SQLException.class,
                    () -> statement.execute(
                            "BEGIN SELECT MAX(RAND() + X) FROM SYSTEM_RANGE(1, 1e15); INSERT INTO log VALUES 1; END")));
            String running =
                    "SELECT 1 FROM INFORMATION_SCHEMA.JOBS WHERE state = 'RUNNING' AND parent_job_id IS NOT NULL";
            while (watcher.rows(running).isEmpty() && !failure.isDone()) {
                Thread.onSpinWait();
            }
            statement.cancel();
            assertThat(failure.join().getErrorCode()).isEqualTo(57014);
        }
        assertThat(db.rows("TABLE log")).isEmpty();
    }

    @Test
    void aScriptAnswersEveryWayOfExecutingIt() throws SQLException {
        try (Statement statement = db.jdbc().createStatement()) {
            String unknown = "BEGIN DECLARE s DEFAULT 'UPDATE sales SET shop = 1'; EXECUTE IMMEDIATE s; END";
            assertThat(statement.executeUpdate(unknown)).isEqualTo(3);
            assertThat(db.rows(unknown)).containsExactly("3");
            statement.setMaxRows(1);
            assertThat(TestConnection.rows(statement.executeQuery(
                            "BEGIN DECLARE a DEFAULT (SELECT SUM(amount) FROM sales); SELECT a FROM sales; END")))
                    .containsExactly("6");
        }
    }

    /** H2 recurses once for each DDL statement of a text, so any frame of ours in between lowers its limit. */
    @Test
    void aLongTextOfDdlAddsNoFramesOfOurs() {
        assertThat(wrappersAtFailure(20)).isPositive().isEqualTo(wrappersAtFailure(2));
    }

    private String runScript(String text) throws IOException {
        return "RUNSCRIPT FROM '" + Files.writeString(Files.createTempFile(folder, "script", ".sql"), text) + "'";
    }

    private long wrappersAtFailure(int statements) {
        Throwable failure =
                catchThrowable(() -> db.execute("DROP TABLE IF EXISTS x;".repeat(statements) + "DROP TABLE x"));
        return Stream.of(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.biengine."))
                .count();
    }
}
