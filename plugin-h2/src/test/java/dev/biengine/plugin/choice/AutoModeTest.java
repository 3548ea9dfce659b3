package dev.biengine.plugin.choice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which engine AUTO picks. No shape runs often enough here for its times to count. */
class AutoModeTest {
    private static final String ACCELERATED = "FULL_QUERY";
    private static final String FEW_ROWS = "it reads few rows";
    private static final String COLD = "faster than loading the tables";
    private static final String LOAD = "SELECT MAX(id + cust + qty + note), MAX(sold) FROM sale";
    private static final String RANGE = "SELECT qty, COUNT(*) FROM sale WHERE sold BETWEEN ? AND ? GROUP BY qty";

    @AutoClose
    private static TestConnection db;

    @BeforeAll
    static void createTables() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE cust(id INT PRIMARY KEY, region INT, name VARCHAR UNIQUE)"
                        + " AS SELECT x, MOD(x, 5), 'name ' || x FROM SYSTEM_RANGE(1, 5000)",
                "CREATE TABLE sale(id INT PRIMARY KEY, cust INT, qty INT, note INT, sold DATE) AS SELECT x, 1 + MOD(x, 5000),"
                        + " MOD(x, 7), x, DATEADD(DAY, x / 50, DATE '2020-01-01') FROM SYSTEM_RANGE(1, 50000)",
                "CREATE INDEX ON sale(cust, qty)",
                "CREATE INDEX ON sale(sold DESC)",
                "CREATE VIEW named AS SELECT s.id, s.qty, c.name, c.region FROM sale s JOIN cust c ON c.id = s.cust",
                "CREATE VIEW renamed AS SELECT id sale_id, qty, region FROM named",
                "ANALYZE",
                "SET BI_QUERY_CACHE FALSE");
    }

    @BeforeEach
    void startCold() throws SQLException {
        db.execute("ALTER BI_CAPACITY SET OPTIONS (size_gb = 0)", TestConnection.RESERVE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM sale WHERE id = 7",
                "SELECT * FROM sale WHERE _ROWID_ = 7",
                "SELECT * FROM sale WHERE id IN (7, 700, 7000) AND qty > 1",
                "SELECT SUM(qty) FROM sale WHERE id BETWEEN 100 AND 800",
                "SELECT SUM(qty) FROM sale WHERE id > 49900",
                "SELECT SUM(note) FROM sale WHERE cust = 7",
                "SELECT SUM(note) FROM sale WHERE cust = 7 AND qty < 3",
                "SELECT SUM(note) FROM sale WHERE (cust, qty) = (7, 3)",
                "SELECT SUM(note) FROM sale WHERE cust = 7 OR cust = 8",
                "SELECT SUM(note) FROM sale WHERE cust IS NULL",
                "SELECT SUM(note) FROM sale WHERE sold < DATE '2020-01-03'",
                "SELECT SUM(note) FROM sale WHERE sold > DATEADD(DAY, 1, CURRENT_DATE)",
                "SELECT * FROM cust WHERE name LIKE 'name 123%'",
                "SELECT * FROM sale WHERE 1 = 0",
                "SELECT COUNT(*), MIN(sold), MAX(id) FROM sale",
                "SELECT DISTINCT sold FROM sale LIMIT 5",
                "SELECT * FROM sale LIMIT 10",
                "SELECT * FROM sale ORDER BY sold DESC LIMIT 10",
                "SELECT * FROM sale ORDER BY id LIMIT 10 OFFSET 40000",
                "SELECT * FROM sale WHERE id > 500 ORDER BY id LIMIT 10",
                "SELECT * FROM sale s JOIN cust c ON c.id = s.cust WHERE s.id = 7",
                "SELECT * FROM sale s JOIN cust c ON c.id = s.cust WHERE c.name = 'name 7'",
                "SELECT c.name, SUM(qty) FROM cust c LEFT JOIN sale s ON c.id = s.cust WHERE c.id = 7 GROUP BY c.name",
                "SELECT * FROM sale s JOIN cust c ON c.id = s.cust LIMIT 10",
                "SELECT * FROM renamed WHERE sale_id = 7",
                "SELECT * FROM (SELECT cust, SUM(qty) FROM sale GROUP BY cust) WHERE cust = 7",
                "WITH one AS (SELECT * FROM sale WHERE id = 7) SELECT * FROM one JOIN cust c ON c.id = one.cust",
                "SELECT name, (SELECT SUM(qty) FROM sale WHERE cust = c.id) FROM cust c WHERE id = 7",
                "SELECT * FROM sale WHERE cust IN (SELECT id FROM cust WHERE name = 'name 7')",
                "SELECT EXISTS(SELECT * FROM sale)",
                "SELECT qty FROM sale WHERE id = 7 UNION SELECT region FROM cust WHERE id = 7"
            })
    void whatAnIndexAnswersStaysWithH2EvenWhenCached(String sql) throws SQLException {
        db.execute(LOAD);
        assertThat(engine(sql)).startsWith("BI_ENGINE_DISABLED").contains(FEW_ROWS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT SUM(qty) FROM sale",
                "SELECT * FROM sale WHERE note = 7",
                "SELECT qty, SUM(note) FROM sale WHERE sold >= DATE '2020-06-01' GROUP BY qty",
                "SELECT qty, SUM(note) FROM sale WHERE id > 1000 GROUP BY qty",
                "SELECT * FROM sale ORDER BY note DESC LIMIT 10",
                "SELECT cust, SUM(qty) FROM sale GROUP BY cust ORDER BY 2 DESC LIMIT 10",
                "SELECT DISTINCT qty FROM sale",
                "SELECT region, SUM(qty) FROM sale s JOIN cust c ON c.id = s.cust GROUP BY region",
                "SELECT SUM(qty) FROM sale s JOIN cust c ON c.id = s.cust WHERE region = 1",
                "SELECT SUM(qty) FROM sale s JOIN cust c ON c.id = s.note WHERE c.id = 7",
                "SELECT region, SUM(qty) FROM renamed GROUP BY region",
                "SELECT COUNT(*) FROM cust c WHERE id < 500 AND EXISTS(SELECT * FROM sale WHERE note = c.id)",
                "SELECT name FROM cust WHERE id = 7 ORDER BY (SELECT SUM(qty) FROM sale)",
                "SELECT qty FROM sale UNION SELECT region FROM cust"
            })
    void aReportIsAcceleratedFromItsFirstRun(String sql) throws SQLException {
        assertThat(engine(sql)).startsWith(ACCELERATED);
    }

    @Test
    void aPreparedStatementDecidesFromItsValues() throws SQLException {
        db.execute(LOAD);
        try (PreparedStatement range = db.jdbc().prepareStatement(RANGE)) {
            for (int day = 1; day <= 28; day++) {
                assertThat(engine(range, "2020-01-" + day, "2020-01-" + day)).contains(FEW_ROWS);
            }
            assertThat(engine(range, "2020-01-01", "2021-01-01")).startsWith(ACCELERATED);
            assertThat(engine(range, "2020-01-01", "2020-01-02")).contains(FEW_ROWS);
        }
    }

    @Test
    void aKeyWithManyRowsIsAcceleratedAmongQuickOnes() throws SQLException {
        db.execute(
                "CREATE TABLE task(state INT, v INT) AS SELECT CASE WHEN x < 99 THEN x ELSE 0 END, x FROM SYSTEM_RANGE(1, 30000)",
                "CREATE INDEX ON task(state)");
        try (PreparedStatement tasks = db.jdbc().prepareStatement("SELECT SUM(v) FROM task WHERE state = ?")) {
            for (int state = 0; state < 40; state++) {
                tasks.setInt(1, state % 30);
                tasks.executeQuery().close();
                assertThat(lastEngine()).contains(state % 30 == 0 ? ACCELERATED : FEW_ROWS);
            }
        }
    }

    @Test
    void aRangeLoadsItsTableOnceThatHasBeenWorthItsCost() throws SQLException {
        try (PreparedStatement range = db.jdbc().prepareStatement(RANGE)) {
            assertThat(engine(range, "2020-01-01", "2020-04-20")).contains(COLD);
            assertThat(engine(range, "2020-01-02", "2020-04-21")).startsWith(ACCELERATED);
        }
    }

    @Test
    void allPagesComeFromOneEngine() throws SQLException {
        String page = "SELECT id FROM sale WHERE sold < DATE '2020-03-01' ORDER BY qty LIMIT 10";
        assertThat(engine(page)).contains(COLD);
        db.execute(LOAD);
        try (TestConnection other = db.connectAs("sa")) {
            other.execute(page + " OFFSET 10");
        }
        assertThat(lastEngine()).contains("H2 ran the earlier pages");
        assertThat(engine(page.replace("03-01", "03-02"))).contains("H2 ran the earlier pages");
        assertThat(engine(page.replace("qty", "note"))).startsWith(ACCELERATED);
        assertThat(engine(page.replace("qty", "note") + " OFFSET 10")).startsWith(ACCELERATED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM sale WHERE id > 49990 + SET(@n, @n + 1) AND id < 0 * NEXT VALUE FOR numbers",
                "SELECT * FROM cust WHERE id < 4 AND name LIKE 'name ' || SET(@n, @n + 1)"
            })
    void estimatingEvaluatesNothingThatShows(String sql) throws SQLException {
        String counters = "SELECT @n, NEXT VALUE FOR numbers";
        db.execute("CREATE SEQUENCE numbers", "SET @n = 0", sql);
        List<String> inAuto = db.rows(counters);
        db.execute("SET BI_ENGINE OFF", "ALTER SEQUENCE numbers RESTART", "SET @n = 0", sql);
        List<String> inH2 = db.rows(counters, "SET BI_ENGINE AUTO", "DROP SEQUENCE numbers");
        assertThat(inAuto).isEqualTo(inH2);
    }

    @Test
    void aLongSeriesCountsForItsLength() throws SQLException {
        db.execute(LOAD);
        String sql = "SELECT SUM(qty) FROM SYSTEM_RANGE(1, %d) JOIN sale ON id = x";
        assertThat(engine(sql.formatted(10))).contains(FEW_ROWS);
        assertThat(engine(sql.formatted(40_000))).startsWith(ACCELERATED);
    }

    @Test
    void aReplacedViewIsEstimatedAnew() throws SQLException {
        db.execute("CREATE VIEW changing AS SELECT qty FROM sale WHERE id = 7");
        assertThat(engine("SELECT SUM(qty) FROM changing")).contains(FEW_ROWS);
        db.execute("CREATE OR REPLACE VIEW changing AS SELECT qty FROM sale");
        assertThat(engine("SELECT SUM(qty) FROM changing")).startsWith(ACCELERATED);
    }

    @Test
    void aLazySessionKeepsStreaming() throws SQLException {
        try (TestConnection lazy = TestConnection.open(db.url() + ";LAZY_QUERY_EXECUTION=TRUE")) {
            lazy.execute("SELECT id FROM sale WHERE qty = 1");
            assertThat(lastEngine()).contains("without holding it in memory");
            lazy.execute("SELECT SUM(note) FROM sale WHERE qty = 1");
            assertThat(lastEngine()).startsWith(ACCELERATED);
        }
    }

    @Test
    void uniqueTextsAreLoadedOnceQueriesHaveLostWhatThatCosts() throws SQLException {
        db.execute(
                "CREATE TABLE memo AS SELECT 'memo ' || x body, 'kind ' || MOD(x, 9) kind FROM SYSTEM_RANGE(1, 50000)",
                "ANALYZE");

        assertThat(engine("SELECT COUNT(*) FROM memo WHERE kind LIKE '%7%'")).startsWith(ACCELERATED);
        assertThat(engine("SELECT COUNT(*) FROM memo WHERE body LIKE '%7%'")).contains(COLD);
        db.execute("SELECT MAX(body) FROM memo", "SELECT MIN(body) FROM memo");
        assertThat(engine("SELECT SUM(LENGTH(body)) FROM memo")).startsWith(ACCELERATED);
    }

    @Test
    void groupingByUniqueTextsLoadsThemAtOnce() throws SQLException {
        db.execute("CREATE TABLE hit AS SELECT 'page ' || x url FROM SYSTEM_RANGE(1, 50000)", "ANALYZE");

        assertThat(engine("SELECT url, COUNT(*) FROM hit GROUP BY url ORDER BY 2 DESC LIMIT 3"))
                .startsWith(ACCELERATED);
    }

    private static String engine(String sql) throws SQLException {
        db.execute(sql);
        return lastEngine();
    }

    private static String engine(PreparedStatement statement, String from, String to) throws SQLException {
        statement.setObject(1, java.sql.Date.valueOf(from).toLocalDate());
        statement.setObject(2, java.sql.Date.valueOf(to).toLocalDate());
        statement.executeQuery().close();
        return lastEngine();
    }

    private static String lastEngine() throws SQLException {
        return db.rows(
                        "SELECT (bi_engine_statistics).acceleration_mode, (bi_engine_statistics).bi_engine_reasons"
                                + " FROM INFORMATION_SCHEMA.JOBS WHERE state = 'DONE' AND statement_type = 'SELECT' ORDER BY creation_time DESC LIMIT 1")
                .get(0);
    }
}
