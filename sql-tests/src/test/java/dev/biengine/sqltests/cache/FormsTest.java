package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the types that Hibernate picks take in the cache, and which segments their bounds rule out. */
class FormsTest {
    private static final int ROWS = 100_000;
    private static final int NOTE_BYTES = 20;

    private static Connection connection;

    @BeforeAll
    static void createTable() throws SQLException {
        Sizes.use(36_000, 1024);
        connection = Caches.connect("jdbc:h2:mem:forms");
        Sql.execute(connection, """
                CREATE TABLE t(id INT PRIMARY KEY, at TIMESTAMP(6) WITH TIME ZONE, mixed TIMESTAMP(6) WITH TIME ZONE,
                  uid UUID, note VARCHAR, price NUMERIC(38, 2)) AS
                SELECT X, at, at AT TIME ZONE (MOD(X, 5) * INTERVAL '1' HOUR), HASH('MD5', '' || X), LPAD(X, %d, 'n'), X / 4.0
                FROM (SELECT X, DATEADD(MICROSECOND, X * 1000000001, TIMESTAMP WITH TIME ZONE '2022-01-01 00:00:00Z') at
                  FROM SYSTEM_RANGE(1, %d))""".formatted(NOTE_BYTES, ROWS));
        Caches.reserve(connection, Caches.PLENTY);
        Caches.assertAccelerated(
                connection, "SELECT SUM(id), COUNT(at), COUNT(mixed), COUNT(uid), COUNT(note), SUM(price) FROM t");
    }

    @AfterAll
    static void close() throws SQLException {
        connection.close();
        Sizes.DEFAULT.apply();
    }

    @ParameterizedTest
    @CsvSource({"AT, 8", "MIXED, 8", "UID, 17", "NOTE, " + (NOTE_BYTES + 6)})
    void aRowTakesAtMost(String column, long bytes) throws SQLException {
        String condition = "column_name = '" + column + "'";
        assertThat(Caches.total(connection, "cached_rows", condition)).isEqualTo(ROWS);
        // A chunk is padded to whole words.
        assertThat(Caches.total(connection, "cached_bytes", condition)).isBetween(1L, bytes * ROWS + 64);
    }

    /** Each holds only for rows in the first of three segments. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "at < TIMESTAMP WITH TIME ZONE '2022-02-01 00:00:00+05:30'",
                "mixed BETWEEN TIMESTAMP WITH TIME ZONE '2022-02-01 00:00:00Z' AND TIMESTAMP '2022-03-01 00:00:00'",
                "EXTRACT(YEAR FROM at) = 2022",
                "EXTRACT(YEAR FROM mixed) = 2022",
                "CAST(at AS DATE) = DATE '2022-03-27'",
                "CAST(at AT TIME ZONE 'Europe/Berlin' AS DATE) = DATE '2022-03-27'",
                "DATE_TRUNC(MONTH, at) = TIMESTAMP WITH TIME ZONE '2022-05-01 00:00:00Z'",
                "at + INTERVAL '30' DAY < TIMESTAMP WITH TIME ZONE '2022-05-01 00:00:00Z'",
                "DATEDIFF(DAY, at, TIMESTAMP WITH TIME ZONE '2022-05-01 00:00:00Z') > 30",
                "FLOOR(price / 100) = 7",
                "100 - id * 3 > -5000"
            })
    void segmentsAreSkippedBy(String condition) throws SQLException {
        String sql = "SELECT COUNT(*), SUM(id) FROM t WHERE " + condition;
        Caches.assertAccelerated(connection, sql);
        assertThat(Answer.of(connection, "EXPLAIN ANALYZE " + sql).rows().toString())
                .contains("segments: 1 scanned, 2 skipped");
    }
}
