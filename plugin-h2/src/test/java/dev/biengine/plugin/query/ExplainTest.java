package dev.biengine.plugin.query;

import static dev.biengine.plugin.testing.TestConnection.RESERVE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
    private static final String REPORT = "SELECT region, SUM(amount * 2) FROM sale JOIN store ON store.id = sale.store"
            + " WHERE sale.id >= 140000 AND amount IN (1, 2) GROUP BY region ORDER BY 2 DESC LIMIT 3";
    private static final String LOOK_UP = "SELECT amount FROM sale WHERE id = 7";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void fill() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE store(id INT PRIMARY KEY, region INT) AS SELECT x, MOD(x, 5) FROM SYSTEM_RANGE(0, 9)",
                "CREATE TABLE sale(id INT PRIMARY KEY, store INT, amount INT)"
                        + " AS SELECT x, MOD(x, 10), MOD(x / 10, 4) FROM SYSTEM_RANGE(0, 149999)");
    }

    @Test
    void showsThePlanWithoutRunningIt() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain("EXPLAIN " + REPORT)).isEqualTo("""
                BI Engine: accelerated
                Result
                  Sort by SUM(SALE.AMOUNT * 2) DESC, fetch 3
                    Group by STORE.REGION: SUM(SALE.AMOUNT * 2)
                      Compute SALE.AMOUNT * 2
                        Join on STORE.ID = SALE.STORE
                          Scan PUBLIC.SALE where SALE.AMOUNT IN(1, 2) AND SALE.ID >= 140000
                          Scan PUBLIC.STORE""");
        assertThat(explain("EXPLAIN ANALYZE " + REPORT)).doesNotContain("skipped, 0 loaded");
    }

    @Test
    void countsRowsAndSegments() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS", REPORT);
        assertThat(explain("EXPLAIN ANALYZE " + REPORT)).isEqualTo("""
                BI Engine: FULL_QUERY
                Result [3 rows]
                  Sort by SUM(SALE.AMOUNT * 2) DESC, fetch 3 [3 rows]
                    Group by STORE.REGION: SUM(SALE.AMOUNT * 2) [5 rows]
                      Compute SALE.AMOUNT * 2 [5,000 rows]
                        Join on STORE.ID = SALE.STORE [5,000 rows]
                          Scan PUBLIC.SALE where SALE.AMOUNT IN(1, 2) AND SALE.ID >= 140000 [5,000 rows] \
                [segments: 1 scanned, 2 skipped, 0 loaded]
                          Scan PUBLIC.STORE [10 rows] [segments: 1 scanned, 0 skipped, 0 loaded]""");
    }

    @Test
    void showsSubqueriesWindowsAndSharedRowsOnce() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain("""
                EXPLAIN WITH totals AS (SELECT store, COUNT(DISTINCT amount) n FROM sale GROUP BY store)
                SELECT RANK() OVER (ORDER BY n) FROM totals a WHERE EXISTS (SELECT 1 FROM store WHERE id = a.store)
                UNION ALL SELECT MAX(n) FROM totals""")).isEqualTo("""
                BI Engine: accelerated
                Result
                  Arrange
                    Union all
                      Window order by COUNT(DISTINCT SALE.AMOUNT): RANK()
                        Filter EXISTS (subquery 2)
                          Shared rows 1
                            Arrange
                              Group by SALE.STORE: COUNT(DISTINCT SALE.AMOUNT)
                                Scan PUBLIC.SALE
                          Subquery 2
                            Join on STORE.ID = outer1
                              Outer values
                              Scan PUBLIC.STORE
                      Aggregate: MAX(COUNT(DISTINCT SALE.AMOUNT))
                        Shared rows 1, as above""");
    }

    @Test
    void showsWhatTheReadersOfSharedRowsHaveInCommon() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain("EXPLAIN WITH t AS (SELECT store, amount, COUNT(*) n FROM sale GROUP BY store, amount)"
                        + " SELECT a.n - b.n FROM t a JOIN t b USING (store) WHERE a.amount = 1 AND b.amount = 2"))
                .contains("Scan PUBLIC.SALE where (AMOUNT = 1 OR AMOUNT = 2)");
    }

    @Test
    void addsTheReasonsToThePlanOfH2() throws SQLException {
        String stock = explain("EXPLAIN " + LOOK_UP);
        String analyzed = explain("EXPLAIN ANALYZE " + LOOK_UP);
        db.execute(RESERVE);
        String reason = "\nOTHER_REASON: H2 is expected to be faster: it reads few rows\n*/";
        assertThat(explain("EXPLAIN " + LOOK_UP)).isEqualTo(stock + "\n/* BI Engine: H2 runs this query" + reason);
        assertThat(explain("EXPLAIN ANALYZE " + LOOK_UP))
                .isEqualTo(analyzed + "\n/* BI Engine: BI_ENGINE_DISABLED" + reason);
        assertThat(explain("EXPLAIN SELECT SUM(RAND()) FROM sale")).contains("UNSUPPORTED_SQL_TEXT: RAND");
    }

    @Test
    void isUnchangedWhenOffAndForWrites() throws SQLException {
        String insert = "EXPLAIN ANALYZE INSERT INTO store SELECT -1, MAX(store) FROM sale HAVING COUNT(*) = 0";
        String query = explain("EXPLAIN ANALYZE " + REPORT);
        String write = explain(insert);
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain(insert)).isEqualTo(write);
        db.execute("SET BI_ENGINE OFF");
        assertThat(explain("EXPLAIN ANALYZE " + REPORT)).isEqualTo(query).doesNotContain("BI Engine");
    }

    @Test
    void showsTheAcceleratedPartsOfAQueryThatH2Runs() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain("EXPLAIN ANALYZE SELECT RAND(), n FROM (SELECT store, COUNT(*) n FROM sale GROUP BY store)"))
                .startsWith("SELECT")
                .contains("/* BI Engine: FULL_INPUT", "UNSUPPORTED_SQL_TEXT: RAND", "Scan PUBLIC.SALE [150,000 rows]");
    }

    @Test
    void isTheSameAtTheStartOfSeveralStatements() throws SQLException {
        String insert = "EXPLAIN ANALYZE INSERT INTO store SELECT -1, MAX(store) FROM sale HAVING COUNT(*) = 0";
        String write = explain(insert);
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain(insert + "; SELECT 1")).isEqualTo(write);
        assertThat(explain("EXPLAIN ANALYZE SELECT RAND(), n FROM (SELECT MAX(store) n FROM sale); SELECT 1"))
                .contains("/* BI Engine: FULL_INPUT", "Scan PUBLIC.SALE [150,000 rows]");
    }

    @Test
    void foreseesThatALimitIsNotConstant() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS", "CREATE SEQUENCE counter");
        assertThat(explain("EXPLAIN SELECT amount FROM sale LIMIT NEXT VALUE FOR counter"))
                .contains("H2 runs this query", "An OFFSET or FETCH that is not constant");
        assertThat(db.rows("VALUES NEXT VALUE FOR counter")).containsExactly("1");
    }

    @Test
    void foreseesThatAParameterIsNoKey() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        try (PreparedStatement explain =
                db.jdbc().prepareStatement("EXPLAIN SELECT amount FROM sale WHERE id IN (1, ?)")) {
            explain.setLong(1, 2);
            assertThat(TestConnection.rows(explain.executeQuery()).get(0)).contains("BI Engine: accelerated");
            explain.setLong(1, Long.MAX_VALUE);
            assertThat(TestConnection.rows(explain.executeQuery()).get(0))
                    .contains("H2 runs this query", "a value that its type cannot hold");
        }
    }

    @Test
    void namesAColumnOfAUnionAfterAllItsInputs() throws SQLException {
        db.execute(RESERVE, "SET BI_ENGINE ALWAYS");
        assertThat(explain("EXPLAIN SELECT amount FROM sale EXCEPT SELECT region FROM store"))
                .contains("Filter NOT MAX({FALSE, TRUE})", "Group by {SALE.AMOUNT, STORE.REGION}");
    }

    @Test
    void leavesTheChoiceOpenUntilParametersHaveValues() throws SQLException {
        db.execute(RESERVE);
        try (PreparedStatement explain =
                db.jdbc().prepareStatement("EXPLAIN SELECT SUM(amount) FROM sale WHERE id < ? GROUP BY store")) {
            assertThat(TestConnection.rows(explain.executeQuery()).get(0))
                    .contains("accelerated, unless", "where ID < ?");
            explain.setInt(1, 3);
            assertThat(TestConnection.rows(explain.executeQuery()).get(0)).contains("H2 runs this query");
            explain.setInt(1, 149_000);
            assertThat(TestConnection.rows(explain.executeQuery()).get(0))
                    .contains("BI Engine: accelerated\n", "where ID < 149000");
            assertThat(explain.getMetaData().getColumnLabel(1)).isEqualTo("PLAN");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT RAND() FROM sale WHERE id = 7",
                "SELECT SUM(RAND()) FROM sale",
                "SELECT RAND() FROM store"
            })
    void foreseesTheReasonThatTheQueryThenGets(String sql) throws SQLException {
        db.execute(RESERVE, "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.sale'])");
        String foreseen = explain("EXPLAIN " + sql);
        db.execute(sql);
        assertThat(foreseen).contains(db.lastJob(sql, "(bi_engine_statistics).bi_engine_reasons[1].message"));
    }

    @Test
    void leavesMissingParametersMissing() throws SQLException {
        db.execute(RESERVE);
        try (PreparedStatement explain = db.jdbc()
                .prepareStatement("EXPLAIN SELECT RAND() FROM sale JOIN store ON store.id = store WHERE sale.id = ?")) {
            List<String> first = TestConnection.rows(explain.executeQuery());
            assertThat(first.get(0)).contains("UNSUPPORTED_SQL_TEXT: RAND");
            assertThat(TestConnection.rows(explain.executeQuery())).isEqualTo(first);
        }
    }

    @Test
    void needsTheRightsOfTheQuery() throws SQLException {
        db.execute(RESERVE, "CREATE USER clerk PASSWORD 'clerk'");
        try (TestConnection clerk = db.connectAs("clerk")) {
            assertThat(clerk.error("EXPLAIN " + REPORT)).startsWith("90096");
        }
    }

    /** Without the times. */
    private String explain(String sql) throws SQLException {
        return db.rows(sql).get(0).replaceAll(", [\\d.]+ ms", "");
    }
}
