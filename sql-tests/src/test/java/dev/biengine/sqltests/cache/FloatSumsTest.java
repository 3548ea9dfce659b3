package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Reuse;
import dev.biengine.tools.Sql;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A sum of doubles is H2's to 12 digits, and has the same digits however the accelerator comes by it. */
class FloatSumsTest {
    private static final String GROUPED = "SELECT g, SUM(v) FROM t GROUP BY g ORDER BY g";
    private static final List<String> SPELLINGS = List.of(
            GROUPED,
            "SELECT DISTINCT g, SUM(v) OVER (PARTITION BY g) FROM t ORDER BY g",
            "SELECT d.g, SUM(v) FROM d LEFT JOIN t ON t.g = d.g GROUP BY d.g ORDER BY d.g",
            "SELECT g, (SELECT SUM(v) FROM t WHERE t.g = d.g) FROM d ORDER BY g");

    @AfterEach
    void restoreSizes() {
        Sizes.DEFAULT.apply();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SQRT(X)",
                "X / 100.0",
                "CASE WHEN MOD(X, 4) = 0 THEN LN(X) ELSE X / 100.0 END",
                "EXP(MOD(X * 37, 600) - 300)",
                "1000000 + X / 1024.0",
                "1E15 + X"
            })
    void everySpellingGivesTheSame(String value) throws SQLException {
        List<List<BigDecimal>> answers = new ArrayList<>();
        for (int segmentRows : new int[] {65_536, 70}) {
            Sizes.use(segmentRows, segmentRows == 70 ? 16 : 1024);
            try (Connection connection = Caches.connect("jdbc:h2:mem:sums")) {
                Sql.execute(connection, """
                        CREATE TABLE d(g INT PRIMARY KEY) AS SELECT X FROM SYSTEM_RANGE(0, 4);
                        CREATE TABLE t(id INT PRIMARY KEY, g INT, part INT, v DOUBLE) AS
                        SELECT X, MOD(X, 5), MOD(X, 7), %s FROM SYSTEM_RANGE(1, 3001)""".formatted(value));
                List<BigDecimal> exact = sums(connection, GROUPED);
                Caches.reserve(connection, Caches.PLENTY);
                for (String sql : SPELLINGS) {
                    answers.add(sums(connection, sql));
                    assertThat(Jobs.find(connection, sql).orElseThrow().mode())
                            .as(sql)
                            .isEqualTo(Acceleration.FULL_QUERY);
                    assertThat(answers.get(answers.size() - 1)).as(sql).isEqualTo(answers.get(0));
                }
                for (int g = 0; g < exact.size(); g++) {
                    assertThat(answers.get(0).get(g).subtract(exact.get(g)).abs())
                            .isLessThan(exact.get(g).movePointLeft(12));
                }
                Sql.execute(
                        connection,
                        "CREATE MATERIALIZED VIEW parts AS SELECT g, part, SUM(v) s FROM t GROUP BY g, part");
                List<BigDecimal> throughView = sums(connection, GROUPED);
                assertThat(Reuse.of(connection, GROUPED).views()).containsExactly("PARTS");
                assertThat(throughView).as("through a view").isEqualTo(answers.get(0));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "v * 1.2, ''",
        "v / (1 + part), ''",
        "v, ''",
        "v, ORDER BY id ROWS BETWEEN 9999 PRECEDING AND 9999 FOLLOWING",
        "v * 1.2, ORDER BY id ROWS BETWEEN 9999 PRECEDING AND 9999 FOLLOWING"
    })
    void aWindowAndAGroupingInOneStatementTie(String summed, String frame) throws SQLException {
        try (Connection connection = Caches.connect("jdbc:h2:mem:sums")) {
            Sql.execute(
                    connection,
                    "CREATE TABLE t(id INT PRIMARY KEY, g INT, part BIGINT, v DOUBLE) AS SELECT X, MOD(X, 5), MOD(X, 7), SQRT(X) FROM SYSTEM_RANGE(1, 12000)");
            Caches.reserve(connection, Caches.PLENTY);
            String ties =
                    "SELECT g, SUM(%1$s) FROM t GROUP BY g HAVING SUM(%1$s) IN (SELECT SUM(%1$s) OVER (PARTITION BY g %2$s) FROM t)"
                            .formatted(summed, frame);
            assertThat(sums(connection, ties)).hasSize(5);
            assertThat(Jobs.find(connection, ties).orElseThrow().mode()).isEqualTo(Acceleration.FULL_QUERY);
        }
    }

    /** The new row changes how the column is stored. */
    @ParameterizedTest
    @ValueSource(strings = {"X / 100.0", "1E14 + X"})
    void aRowOfAnotherGroupChangesNothing(String value) throws SQLException {
        try (Connection connection = Caches.connect("jdbc:h2:mem:sums")) {
            Sql.execute(
                    connection,
                    "CREATE TABLE t(g INT, v DOUBLE) AS SELECT MOD(X, 200), " + value + " FROM SYSTEM_RANGE(1, 20001)");
            Caches.reserve(connection, Caches.PLENTY);
            Caches.assertAccelerated(connection, GROUPED);
            List<BigDecimal> before = sums(connection, GROUPED);
            Sql.execute(connection, "INSERT INTO t VALUES (999, PI())");
            List<BigDecimal> after = sums(connection, GROUPED);
            assertThat(Jobs.find(connection, GROUPED).orElseThrow().mode()).isEqualTo(Acceleration.FULL_QUERY);
            for (int g = 0; g < before.size(); g++) {
                assertThat(after.get(g)).as("group %d", g).isEqualByComparingTo(before.get(g));
            }
        }
    }

    private static List<BigDecimal> sums(Connection connection, String sql) throws SQLException {
        List<BigDecimal> sums = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                sums.add(rows.getBigDecimal(2));
            }
        }
        return sums;
    }
}
