package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Five years of sales, of which the cache holds a part: because no more fits, or because no more is wanted. */
class PartialCacheTest {
    private static final String TOTALS = "SELECT city, SUM(amount), MAX(customer) FROM sale GROUP BY city";
    private static final String DASHBOARD =
            "SELECT city, SUM(amount), COUNT(DISTINCT customer), MAX(receipt) FROM sale WHERE %s GROUP BY city";
    /** The manifest, and about half of what the narrower queries read. */
    private static final long SMALL = 130_000;

    private Connection connection;

    @AfterEach
    void close() throws SQLException {
        ColumnCache cache = Caches.of(connection).orElseThrow();
        connection.close();
        Sizes.DEFAULT.apply();
        Caches.assertEmpty(cache);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyOperatorTakesStreamedRows(boolean onFile, @TempDir Path folder) throws SQLException {
        open(onFile ? folder.resolve("partial").toString() : "mem:partial", SMALL);
        for (String sql : List.of(
                TOTALS,
                "SELECT customer, amount, sold FROM sale WHERE city = 'city 3' AND amount < 9",
                "SELECT id, amount, sold FROM sale ORDER BY amount DESC, customer, id FETCH FIRST 5 ROWS ONLY",
                "SELECT region, SUM(amount), MIN(customer) FROM sale JOIN place ON name = city GROUP BY region",
                "SELECT COUNT(*), SUM(b.amount) FROM sale a LEFT JOIN sale b ON b.id = a.customer WHERE a.amount > 3",
                "SELECT id, SUM(amount) OVER (PARTITION BY customer ORDER BY id) FROM sale ORDER BY id",
                "SELECT name FROM place WHERE name IN (SELECT city FROM sale WHERE amount * 1000 > customer) ORDER BY 1",
                "SELECT region, SUM(v) FROM (SELECT city, amount v FROM sale UNION ALL SELECT city, customer FROM sale)"
                        + " JOIN place ON name = city WHERE region > 0 GROUP BY region",
                "SELECT name, total FROM place LEFT JOIN (SELECT city, SUM(amount * customer) total FROM sale GROUP BY city)"
                        + " ON name = city WHERE region = 1 ORDER BY name",
                "SELECT city, amount FROM sale WHERE customer < 900 UNION SELECT name, region FROM place ORDER BY 1, 2")) {
            assertStreamed(Caches.compare(connection, sql));
            Sql.execute(connection, "UPDATE sale SET amount = NULLIF(-amount, -1) WHERE MOD(id, 900) = 100");
            assertStreamed(Caches.compare(connection, sql));
            assertThat(usedBytes())
                    .isLessThanOrEqualTo(Caches.of(connection).orElseThrow().limitBytes());
        }
        Caches.reserve(connection, Caches.PLENTY);
        assertThat(Caches.compare(connection, TOTALS).mode()).isEqualTo(Acceleration.FULL_QUERY);
    }

    @Test
    void aDictionaryThatDoesNotFitLeavesTheQueryToH2() throws SQLException {
        open("mem:partial", SMALL);

        Acceleration job = Caches.compare(connection, "SELECT MAX(receipt) FROM sale");

        assertThat(job.mode()).isEqualTo(Acceleration.DISABLED);
        assertThat(job.reasons().toString()).contains("INSUFFICIENT_RESERVATION: The dictionaries", "PUBLIC.SALE");
    }

    /** Half of the segments are not resident, so scanning any of those would show. */
    @ParameterizedTest
    @ValueSource(strings = {"city = 'nowhere'", "city LIKE '%x%'", "city IN ('a', 'b')", "LENGTH(city) > 20"})
    void aPredicateThatNoDictionaryEntryMatchesScansNoSegment(String predicate) throws SQLException {
        open("mem:partial", SMALL);
        assertStreamed(Caches.compare(connection, TOTALS));

        Acceleration job = Caches.compare(connection, TOTALS.replace("GROUP", "WHERE " + predicate + " GROUP"));

        assertThat(job.mode()).isEqualTo(Acceleration.FULL_QUERY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sold >= DATE '2024-10-01'",
                "sold BETWEEN '2024-10-01' AND '2024-12-31' AND city <> 'city 1'",
                "sold > DATEADD(MONTH, -3, TIMESTAMP '2025-01-01 00:00:00')",
                "CAST(sold AS DATE) >= DATE '2024-10-01'",
                "YEAR(sold) = 2024 AND QUARTER(sold) = 4",
                "DATE_TRUNC(QUARTER, sold) = DATE '2024-10-01'",
                "CAST(sold AS DATE) IN (DATE '2024-11-11', DATE '2024-12-24') OR YEAR(sold) > 2030"
            })
    void theLastQuarterLoadsOnlyItsSegments(String quarter) throws SQLException {
        open("mem:partial", Caches.PLENTY);
        long whole = bytesCachedBy(DASHBOARD.formatted("sold >= DATE '2020-01-01'"));
        long manifest = bytesCachedBy("SELECT SUM(1) FROM sale");
        long dates = bytesCachedBy("SELECT MAX(sold) FROM sale");

        long cold = bytesCachedBy(DASHBOARD.formatted(quarter));
        assertThat(cold - manifest).isLessThan((whole - dates) * 15 / 100);

        Sql.execute(connection, "UPDATE sale SET amount = 0 WHERE MOD(id, 500) = 0");
        Sql.execute(connection, "UPDATE sale SET sold = DATE '2024-11-11' WHERE id = 5");
        assertThat(Caches.compare(connection, DASHBOARD.formatted(quarter)).isFull())
                .isTrue();
        assertThat(usedBytes() - manifest).isLessThan((whole - dates) / 5);
    }

    @Test
    void theLastQuarterIsServedWholeFromAReservationThatTheYearsDoNotFit() throws SQLException {
        open("mem:partial", 2 * SMALL);
        assertThat(Caches.compare(connection, DASHBOARD.formatted("sold >= DATE '2020-01-01'"))
                        .mode())
                .isEqualTo(Acceleration.DISABLED);

        assertThat(Caches.compare(connection, DASHBOARD.formatted("sold >= DATE '2024-10-01'"))
                        .mode())
                .isEqualTo(Acceleration.FULL_QUERY);
    }

    /** The prices change their scale half-way, and the end of time needs a dictionary. */
    @Test
    void aLoadEndsThoughItsTestedColumnsChangeFormat() throws SQLException {
        open("mem:partial", Caches.PLENTY);
        Sql.execute(connection, """
                CREATE TABLE offer(id INT, price DOUBLE, valid TIMESTAMP(9)) AS
                SELECT X, CASE WHEN X < 100 THEN 100 WHEN X > 300 THEN 0.5 END, TIMESTAMP '9999-12-31 23:59:59.999999999'
                FROM SYSTEM_RANGE(1, 400);
                SET QUERY_TIMEOUT 10000""");

        Acceleration job = Caches.compare(
                connection,
                "SELECT SUM(id) FROM offer WHERE price = CAST(50 AS DOUBLE) AND valid > TIMESTAMP '2020-01-01 00:00:00'");

        assertThat(job.mode()).isEqualTo(Acceleration.FULL_QUERY);
    }

    private void open(String name, long reservation) throws SQLException {
        Sizes.use(400, 32);
        connection = Caches.connect("jdbc:h2:" + name);
        // Rows arrive up to ten days late.
        Sql.execute(connection, """
                CREATE TABLE sale(id INT PRIMARY KEY, sold TIMESTAMP, city VARCHAR, customer INT, amount DECIMAL(9, 2), receipt VARCHAR)
                AS SELECT X, DATEADD(MINUTE, X * 131 - MOD(X * 7919, 14400), TIMESTAMP '2020-01-11 00:00:00'), 'city ' || MOD(X, 20),
                    MOD(X * 7919, 100000), MOD(X * 37, 9000) / 100.0, 'receipt ' || X
                FROM SYSTEM_RANGE(1, 20000);
                CREATE TABLE place(name VARCHAR PRIMARY KEY, region INT) AS SELECT 'city ' || X, MOD(X, 3) FROM SYSTEM_RANGE(0, 19)""");
        Caches.reserve(connection, reservation);
    }

    private long bytesCachedBy(String sql) throws SQLException {
        Caches.reserve(connection, 0);
        Caches.reserve(connection, Caches.PLENTY);
        assertThat(Caches.compare(connection, sql).mode()).isEqualTo(Acceleration.FULL_QUERY);
        return usedBytes();
    }

    private long usedBytes() {
        return Caches.of(connection).orElseThrow().usedBytes();
    }

    private static void assertStreamed(Acceleration job) {
        assertThat(job.mode()).as(job.toString()).isEqualTo(Acceleration.PARTIAL_INPUT);
        assertThat(job.reasons())
                .anyMatch(reason -> reason.toString().contains("Some rows of PUBLIC."))
                .allMatch(reason -> reason.toString().startsWith("INSUFFICIENT_RESERVATION"));
    }
}
