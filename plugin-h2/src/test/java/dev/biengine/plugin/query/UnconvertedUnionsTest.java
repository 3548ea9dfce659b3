package dev.biengine.plugin.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.plugin.testing.TestConnection;
import java.sql.SQLException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnconvertedUnionsTest {
    private static final String MODE = "(bi_engine_statistics).acceleration_mode";
    private static final String MIXED = "SELECT MAX(i) FROM t UNION ALL SELECT MAX(d) FROM t";

    @AutoClose
    private TestConnection db;

    @BeforeEach
    void fill() throws SQLException {
        db = TestConnection.open();
        db.execute(
                "CREATE TABLE t(i INT, d DOUBLE, n DECIMAL(4, 1)) AS VALUES (2, 3, 4)",
                "CREATE VIEW mixed(v) AS " + MIXED,
                TestConnection.RESERVE,
                "SET BI_ENGINE ALWAYS");
    }

    @Test
    void aNewTableGetsEachSideInItsOwnType() throws SQLException {
        String create = "CREATE TABLE texts(v VARCHAR) AS " + MIXED;
        assertThat(db.rows(create, "TABLE texts")).containsExactly("2", "3.0");
        assertThat(db.lastJob(create, MODE)).isEqualTo("FULL_INPUT");
    }

    @Test
    void onlyADirectInsertDoes() throws SQLException {
        db.execute("CREATE TABLE texts(v VARCHAR)", "INSERT INTO texts DIRECT " + MIXED, "INSERT INTO texts " + MIXED);
        assertThat(db.rows("TABLE texts")).containsExactly("2", "3.0", "2.0", "3.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {MIXED, "SELECT * FROM (" + MIXED + ")", "SELECT v FROM mixed"})
    void aLazySessionDoes(String sql) throws SQLException {
        assertThat(db.rows(sql)).containsExactly("2.0", "3.0");
        assertThat(db.lastJob(sql, MODE)).isEqualTo("FULL_QUERY");
        assertThat(db.rows("SET LAZY_QUERY_EXECUTION TRUE", sql)).containsExactly("2", "3.0");
    }

    @Test
    void sidesOfOneKindAreAccelerated() throws SQLException {
        String sql = "SELECT MAX(n), NULL FROM t UNION ALL SELECT SUM(n), MAX(i) FROM t";
        assertThat(db.rows("SET LAZY_QUERY_EXECUTION TRUE", sql)).containsExactly("4.0|null", "4.0|2");
        assertThat(db.lastJob(sql, MODE)).isEqualTo("FULL_QUERY");
    }
}
