package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Statements as long as programs write them. Each runs on a thread of its own, which has the default stack size. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LongStatementTest {

    @AutoClose
    private final TwinDatabases databases = new TwinDatabases("", Sizes.DEFAULT);

    @BeforeEach
    void createAccounts() throws SQLException {
        databases.execute(
                "CREATE TABLE account(id INT PRIMARY KEY, v INT) AS SELECT x, MOD(x, 7) FROM SYSTEM_RANGE(1, 300)");
    }

    @Test
    void threeThousandAggregates() throws SQLException {
        databases.assertAccelerated(
                "SELECT " + series(3000, i -> "SUM(v + " + i + ")", ", ") + " FROM account GROUP BY MOD(id, 3)");
    }

    @Test
    void tenThousandValuesInAList() throws SQLException {
        databases.assertAccelerated("SELECT COUNT(*) FROM account WHERE id + v IN ("
                + series(10_000, i -> Integer.toString(3 * i), ", ") + ")");
    }

    @Test
    void threeThousandAlternatives() throws SQLException {
        databases.assertAccelerated("SELECT COUNT(*) FROM account WHERE "
                + series(3000, i -> "(id = " + i + " AND v = " + i % 5 + ")", " OR "));
    }

    @Test
    void aThousandBranches() throws SQLException {
        databases.assertAccelerated("SELECT SUM(CASE " + series(1000, i -> "WHEN id = " + i + " THEN v + " + i, " ")
                + " END) FROM account");
    }

    @Test
    void thirtyJoinedTables() throws SQLException {
        databases.assertAccelerated("SELECT SUM(t29.v) FROM account t0 "
                + series(29, i -> "JOIN account t%d ON t%<d.id = t%d.id".formatted(i + 1, i), " "));
    }

    @Test
    void twoHundredNestedTables() throws SQLException {
        databases.assertAccelerated(
                "SELECT SUM(v) total FROM " + "(SELECT id, v + 1 v FROM ".repeat(200) + "account"
                        + series(200, i -> " WHERE id <> " + i + ")", ""),
                "SELECT SUM(v + 200) total FROM account WHERE id >= 200");
    }

    @Test
    void twoHundredNestedTablesThatEachReadAColumnTwice() throws SQLException {
        databases.assertAccelerated(
                "SELECT SUM(v) total FROM " + "(SELECT v + v - v v FROM ".repeat(200) + "account" + ")".repeat(200)
                        + " WHERE v > 2",
                "SELECT SUM(v) total FROM account WHERE v > 2");
    }

    @Test
    void fiveHundredUnitedQueries() throws SQLException {
        databases.assertAccelerated("SELECT SUM(v) FROM ("
                + series(500, i -> "SELECT v FROM account WHERE id > " + i, " UNION ALL ") + ") WHERE v > 1");
    }

    @Test
    void threeHundredUnitedGroupingsUnderAJoin() throws SQLException {
        databases.assertAccelerated("SELECT part, n FROM account JOIN ("
                + series(
                        300,
                        i -> "SELECT v k, 'part %d' part, COUNT(*) n FROM account WHERE id > %<d GROUP BY v"
                                .formatted(i),
                        " UNION ALL ")
                + ") ON k = id WHERE id = 3 ORDER BY part");
    }

    @Test
    void aHundredNestedUnionsUnderAJoin() throws SQLException {
        databases.assertAccelerated("SELECT part, COUNT(*) FROM account JOIN " + "(SELECT k, part FROM ".repeat(100)
                + "(SELECT v k, 'first' part FROM account)"
                + series(100, i -> " UNION ALL SELECT v, 'part %d' FROM account WHERE id > %<d)".formatted(i), "")
                + " ON k = id WHERE id = 3 GROUP BY part");
    }

    @Test
    void planningStopsAtItsBudget() throws SQLException {
        String sql = "SELECT " + series(2600, i -> "(SELECT MAX(v) FROM account WHERE id = " + i + ")", ", ")
                + " FROM account WHERE id = 1";
        Outcome expected = databases.plain(Login.MAIN).run(sql);
        assertThat(databases.accelerated(Login.MAIN).run(sql)).isEqualTo(expected);
        assertThat(databases.acceleration(sql).orElseThrow().reasons())
                .contains(new Acceleration.Reason(
                        "INPUT_TOO_LARGE", "The query has more than 5000 tables, views and subqueries"));
    }

    private static String series(int count, IntFunction<String> item, String separator) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }
}
