package dev.biengine.plugin.informationschema;

import static dev.biengine.plugin.testing.Report.ALWAYS;
import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecommendationTest {

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void createTables() throws SQLException {
        db = TestConnection.open();
        for (String table : List.of("a", "b", "c")) {
            db.execute("CREATE TABLE " + table + "(id INT PRIMARY KEY, n INT, m INT)"
                    + " AS SELECT X, MOD(X, 7), MOD(X, 9) FROM SYSTEM_RANGE(1, 10000)");
        }
    }

    @Test
    void beforeAnyQueryItSizesForAllColumns() throws SQLException {
        db.execute("SELECT SUM(n) FROM a");

        assertThat(recommended("size_gb, preferred_tables, basis")).isEqualTo("0.01|[]|ALL_COLUMNS");
        assertThat(recommended("needed_bytes"))
                .isEqualTo(db.rows("SELECT SUM(total_physical_bytes) FROM INFORMATION_SCHEMA.TABLE_STORAGE")
                        .get(0));
        db.execute(recommended("alter_statement"));
        assertAccelerated("SELECT SUM(n) FROM a");
    }

    @Test
    void listsTheTablesThatQueriesUse() throws SQLException {
        db.execute(RESERVE, ALWAYS, "SELECT SUM(n) FROM b", "SELECT COUNT(*) FROM a WHERE m = 1");

        assertThat(recommended("alter_statement, basis"))
                .isEqualTo("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.01, preferred_tables = ['PUBLIC.A', 'PUBLIC.B'])"
                        + "|WORKLOAD");
        db.execute("DROP TABLE a");
        assertThat(recommended("preferred_tables")).isEqualTo("[PUBLIC.B]");
    }

    @Test
    void addsTheTablesThatKeptAReportOutButNotThoseOfLookUps() throws SQLException {
        String report = "SELECT a.m, SUM(v.n) FROM a JOIN v ON v.id = a.id GROUP BY a.m";
        db.execute(
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1, preferred_tables = ['public.a*'])",
                "CREATE VIEW v AS TABLE b",
                report,
                "ALTER TABLE c ADD copied INT",
                "SELECT * FROM c WHERE id = 5",
                "SELECT * FROM c WHERE id BETWEEN 5 AND 9");

        assertThat(recommended("preferred_tables")).isEqualTo("[public.a*, PUBLIC.B]");
        db.execute(recommended("alter_statement"));
        assertAccelerated(report);
    }

    /** The first size makes the query stream, and the second makes it fail at its first table. */
    @ParameterizedTest
    @ValueSource(strings = {"0.0135", "0.0001"})
    void isLargeEnoughForWhatDidNotFit(String sizeGb) throws SQLException {
        String report = "SELECT MAX(s), SUM(x), SUM(y), SUM(z) FROM big JOIN a ON a.id = big.id";
        db.execute("""
                CREATE TABLE big AS SELECT MOD(X, 9000) id, 'order number ' || X s, X * 1000003 x, X * 2000003 y, X * 3000017 z,
                SPACE(100) || X unused FROM SYSTEM_RANGE(1, 300000)""");
        db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = " + sizeGb + ")", ALWAYS, report);
        assertThat(db.rows("SELECT reason_code FROM INFORMATION_SCHEMA.BI_QUERY_STATISTICS"))
                .containsExactly("INSUFFICIENT_RESERVATION");

        assertThat(Double.parseDouble(recommended("size_gb"))).isBetween(0.015, 0.04);
        db.execute(recommended("alter_statement"));
        assertAccelerated(report);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"it's\"",
                "\"back\\slash\"",
                "\"dot.ted\"",
                "\"a\"",
                "\"two\nlines; \"\"`{ü}😀`\"\" --\"",
                "\"st*r\"",
                "\"odd schema\".\"?\"",
                "\"dot.schema\".t"
            })
    void theStatementRunsAsPrintedForOddNames(String table, @TempDir Path folder) throws Exception {
        String report = "SELECT SUM(n) FROM " + table;
        db.execute(
                "CREATE SCHEMA \"odd schema\"",
                "CREATE SCHEMA \"dot.schema\"",
                "CREATE TABLE " + table + " AS TABLE c",
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 1, preferred_tables = ['public.b'])",
                report);
        String statement = recommended("alter_statement");

        db.execute(statement, "RUNSCRIPT FROM '" + Files.writeString(folder.resolve("alter.sql"), statement) + "'");

        assertAccelerated(report);
        assertThat(recommended("preferred_tables"))
                .isEqualTo(db.rows("SELECT preferred_tables FROM INFORMATION_SCHEMA.BI_CAPACITIES")
                        .get(0));
    }

    @Test
    void listsTheMaterializedViewsOfUsedTables() throws SQLException {
        db.execute(
                RESERVE,
                ALWAYS,
                "CREATE MATERIALIZED VIEW daily AS SELECT m, SUM(n) total FROM a GROUP BY m",
                "TABLE daily");

        assertThat(recommended("preferred_tables")).isEqualTo("[PUBLIC.A, PUBLIC.DAILY]");
        db.execute(recommended("alter_statement"));
    }

    @Test
    void aUserSeesOnlyTheirTablesAndTakesNothingFromOthers() throws SQLException {
        db.execute(
                "CREATE USER ann PASSWORD 'ann'", "GRANT SELECT ON a TO ann", RESERVE, ALWAYS, "SELECT SUM(n) FROM a");
        try (TestConnection ann = db.connectAs("ann")) {
            String all = "TABLE INFORMATION_SCHEMA.BI_RECOMMENDATIONS";
            List<String> before = ann.rows(all);
            db.execute("SELECT SUM(n) FROM b");
            assertThat(ann.rows(all))
                    .isEqualTo(before)
                    .singleElement()
                    .asString()
                    .startsWith("1.0|[]|");

            db.execute("ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.c'])");
            assertThat(ann.rows(all).get(0)).startsWith("1.0|[public.c, PUBLIC.A]|");
        }
    }

    @Test
    void aNewTableOfTheSameNameDoesNotUncoverTheSizeOfTheOld() throws SQLException {
        db.execute(
                RESERVE,
                ALWAYS,
                "CREATE USER ann PASSWORD 'ann'",
                "CREATE TABLE notes(text VARCHAR) AS SELECT CAST(RANDOM_UUID() AS VARCHAR) FROM a",
                "SELECT MAX(text) FROM notes",
                "DROP TABLE notes",
                "CREATE TABLE notes(text VARCHAR) AS VALUES 'a'",
                "GRANT SELECT ON notes TO ann");
        try (TestConnection ann = db.connectAs("ann")) {
            assertThat(ann.rows("SELECT needed_bytes FROM INFORMATION_SCHEMA.BI_RECOMMENDATIONS"))
                    .isEqualTo(ann.rows("SELECT total_physical_bytes FROM INFORMATION_SCHEMA.TABLE_STORAGE"));
        }
    }

    private String recommended(String columns) throws SQLException {
        List<String> rows = db.rows("SELECT " + columns + " FROM INFORMATION_SCHEMA.BI_RECOMMENDATIONS");
        assertThat(rows).hasSize(1);
        return rows.get(0);
    }

    private void assertAccelerated(String query) throws SQLException {
        assertThat(db.rows("SET BI_ENGINE REQUIRED", query)).isNotEmpty();
    }
}
