package dev.biengine.plugin.reservation;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.Client.Route;
import dev.biengine.plugin.testing.ForkedJvm;
import dev.biengine.plugin.testing.Report;
import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PersistenceTest {
    private static final String CURRENT = "TABLE INFORMATION_SCHEMA.BI_CAPACITIES";
    private static final String HISTORY = "TABLE INFORMATION_SCHEMA.BI_CAPACITY_CHANGES";

    @TempDir
    private Path folder;

    private String url;
    private List<String> history;

    @BeforeEach
    void createFile() throws SQLException {
        url = "jdbc:h2:" + folder.resolve("shop");
        try (TestConnection db = TestConnection.open(url)) {
            db.execute(
                    Report.CREATE_TABLE,
                    RESERVE,
                    "ALTER BI_CAPACITY `acme.region-eu.default` SET OPTIONS (preferred_tables = ['public.sales'])",
                    "CREATE VIEW job_count AS SELECT COUNT(*) jobs FROM INFORMATION_SCHEMA.JOBS");
            history = db.rows(HISTORY);
        }
    }

    @Test
    void theReservationAndItsHistorySurviveARestartAndTheJobsDoNot() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(db.rows("TABLE job_count")).containsExactly("1");
            assertThat(db.rows(CURRENT)).containsExactly("acme|0|default|1073741824|[public.sales]|eu");
            assertThat(db.rows(HISTORY)).hasSize(2).isEqualTo(history);
            assertThat(db.rows(Report.ALWAYS, Report.QUERY, Report.MODE)).isEqualTo(Report.OUTPUT);
        }
    }

    @Test
    void plainH2OpensTheFileAndLeavesTheReservationInIt() throws Exception {
        assertThat(ForkedJvm.plainH2()
                        .run(
                                Route.DRIVER_MANAGER,
                                url,
                                Report.QUERY,
                                "SELECT * EXCEPT (change_time) FROM BI_ENGINE.CAPACITY_CHANGES",
                                CURRENT))
                .containsExactly(
                        "0|2550",
                        "1|2500",
                        "1|1|SA|null|us|1073741824|[]",
                        "2|1|SA|acme|eu|1073741824|[public.sales]",
                        "error 42102");
        try (TestConnection db = TestConnection.open(url)) {
            assertThat(db.rows(HISTORY)).isEqualTo(history);
            assertThat(db.rows("TABLE job_count")).hasSize(1);
        }
    }

    @Test
    void aReadOnlyDatabaseIsAcceleratedAndKeepsChangesInMemory() throws SQLException {
        for (int opening = 0; opening < 2; opening++) {
            try (TestConnection db = TestConnection.open(url + ";ACCESS_MODE_DATA=r")) {
                assertThat(db.rows(Report.ALWAYS, Report.QUERY, Report.MODE)).isEqualTo(Report.OUTPUT);
                db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 2)", "SET BI_ENGINE AUTO");
                assertThat(db.rows("SELECT size FROM INFORMATION_SCHEMA.BI_CAPACITY_CHANGES"))
                        .containsExactly("1073741824", "1073741824", "2147483648");
            }
        }
    }

    @Test
    void aReadOnlyDatabaseCanGetItsFirstReservation() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("DROP SCHEMA BI_ENGINE CASCADE");
        }
        try (TestConnection db = TestConnection.open(url + ";ACCESS_MODE_DATA=r")) {
            assertThat(db.rows(CURRENT, RESERVE, Report.ALWAYS, Report.QUERY, Report.MODE))
                    .isEqualTo(Report.OUTPUT);
        }
    }

    @Test
    void aRestoredDumpIsInForceAtOnce() throws SQLException {
        Path dump = folder.resolve("dump.sql");
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("SCRIPT TO '" + dump + "'");
        }
        try (TestConnection db = TestConnection.open()) {
            db.execute("RUNSCRIPT FROM '" + dump + "'");
            assertThat(db.rows(HISTORY)).isEqualTo(history);
        }
    }

    @Test
    void theFileOpensAfterItsFirstAdminIsRenamed() throws SQLException {
        try (TestConnection db = TestConnection.open(url)) {
            db.execute("CREATE USER ann PASSWORD 'ann' ADMIN", "ALTER USER sa RENAME TO boss");
        }
        try (TestConnection db = TestConnection.open(url, "ann")) {
            assertThat(db.rows(HISTORY)).isEqualTo(history);
        }
    }

    @Test
    void aLaterFormatIsNeitherUsedNorOverwritten() throws SQLException {
        try (TestConnection db = TestConnection.open(url + ";TRACE_LEVEL_FILE=0")) {
            db.execute("UPDATE BI_ENGINE.CAPACITY_CHANGES SET format_version = 2");
            assertThat(db.rows(CURRENT, Report.QUERY)).containsExactly("0|2550", "1|2500");
            assertThat(db.error(RESERVE)).contains("BI_ENGINE.CAPACITY_CHANGES", "format version 2");
            assertThat(db.rows("TABLE BI_ENGINE.CAPACITY_CHANGES")).hasSize(2);
        }
    }

    @Test
    void anUnrelatedTableOfThatNameLeavesH2Working() throws SQLException {
        try (TestConnection db = TestConnection.open()) {
            db.execute("CREATE SCHEMA BI_ENGINE", "CREATE TABLE BI_ENGINE.CAPACITY_CHANGES(a INT) AS VALUES 7");
            assertThat(db.error(RESERVE)).contains("BI_ENGINE.CAPACITY_CHANGES cannot be read", "FORMAT_VERSION");
            assertThat(db.rows("TABLE BI_ENGINE.CAPACITY_CHANGES")).containsExactly("7");
        }
    }
}
