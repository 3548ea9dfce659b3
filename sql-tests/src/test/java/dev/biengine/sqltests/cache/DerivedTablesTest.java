package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.h2.api.ErrorCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is kept with a dictionary stays right, shows in BI_CACHE, and gives its memory back. */
class DerivedTablesTest {
    private static final String REMEMBERED = "encoding = 'REMEMBERED'";
    private static final String BY_KIND = "SELECT (doc).\"kind\" k, COUNT(*), MAX(id) FROM t GROUP BY k ORDER BY k";
    private static final String DIGITS =
            "SELECT REGEXP_SUBSTR(note, 'secret|[0-9]$') d, COUNT(*) FROM t GROUP BY d ORDER BY d";
    private static final String JOIN = "SELECT COUNT(*), SUM(t.id) FROM t JOIN u ON u.uid = t.uid";
    private static final String CREATE_U =
            "CREATE TABLE u AS SELECT CAST(HASH('MD5', '' || X) AS UUID) uid FROM SYSTEM_RANGE(1, 20000, 2)";

    private Connection connection;
    private ColumnCache cache;

    @BeforeEach
    void createTable() throws SQLException {
        connection = Caches.connect("jdbc:h2:mem:derived");
        Sql.execute(connection, """
                CREATE TABLE t(id INT PRIMARY KEY, doc JSON, note VARCHAR, raw VARCHAR, uid UUID) AS
                SELECT X, JSON_OBJECT('n': X, 'kind': MOD(X, 5)), 'note ' || X, '[' || X || ']', HASH('MD5', '' || X)
                FROM SYSTEM_RANGE(1, 5000);
                CREATE INDEX ON t(uid)""");
        Caches.reserve(connection, Caches.PLENTY);
        cache = Caches.of(connection).orElseThrow();
    }

    @AfterEach
    void closingLeavesNothing() throws SQLException {
        connection.close();
        Caches.assertEmpty(cache);
    }

    @Test
    void expressionsShowWithoutTheirLiterals() throws SQLException {
        Caches.assertAccelerated(connection, BY_KIND);
        Caches.assertAccelerated(connection, DIGITS);
        Caches.assertAccelerated(connection, DIGITS);
        String sql = "SELECT column_name, hits FROM INFORMATION_SCHEMA.BI_CACHE WHERE " + REMEMBERED;
        List<String> shown =
                Answer.of(connection, sql).rows().stream().map(Object::toString).toList();
        assertThat(shown).hasSize(2).noneMatch(row -> row.contains("secret"));
        assertThat(shown).anyMatch(row -> row.matches("\\[REGEXP_SUBSTR\\(\"?NOTE\"?, \\?\\), 2]"));
        assertThat(shown).anyMatch(row -> row.contains("DOC") && row.contains("kind"));
    }

    @Test
    void aUserWithoutRightsSeesNoExpression() throws SQLException {
        Caches.assertAccelerated(connection, BY_KIND);
        Sql.execute(connection, "CREATE USER guest PASSWORD 'guest'");
        try (Connection guest = Caches.connect("jdbc:h2:mem:derived;USER=guest;PASSWORD=guest")) {
            assertThat(Caches.total(guest, "1", "TRUE")).isZero();
        }
        assertThat(Caches.total(connection, "1", REMEMBERED)).isOne();
    }

    @Test
    void answersFollowWrites() throws SQLException {
        for (String write : List.of(
                "DELETE FROM t WHERE id < 9",
                "INSERT INTO t(id, doc, note) VALUES (0, JSON '{\"kind\":\"new\"}', 'secret'), (1, JSON '[]', ''), (2, NULL, NULL)",
                "UPDATE t SET doc = JSON_OBJECT('kind': -id), note = note || 'x' WHERE MOD(id, 100) = 0",
                "BEGIN; UPDATE t SET doc = JSON '{\"kind\":null}', note = '7' WHERE id < 50",
                "ROLLBACK")) {
            Sql.execute(connection, write);
            Caches.assertAccelerated(connection, BY_KIND);
            Caches.assertAccelerated(connection, DIGITS);
            assertThat(Caches.total(connection, "1", REMEMBERED)).as(write).isEqualTo(2);
        }
    }

    @Test
    void otherLiteralsGiveOtherResults() throws SQLException {
        for (String arguments :
                List.of("'1', 'x'", "'1', 'y'", "'1', ''", "'1', NULL", "'N', 'x', 'i'", "'N', 'x', 'c'")) {
            Caches.assertAccelerated(connection, "SELECT REGEXP_REPLACE(note, " + arguments + ") FROM t ORDER BY id");
        }
    }

    @Test
    void onlyAQueryThatUsesABadRowFails() throws SQLException {
        String sql = "SELECT COUNT(DISTINCT raw FORMAT JSON) FROM t WHERE id <> ";
        Caches.assertAccelerated(connection, sql + 1);
        assertThat(Caches.total(connection, "1", REMEMBERED)).isOne();
        Sql.execute(connection, "UPDATE t SET raw = '[' WHERE id = 77");
        Caches.assertAccelerated(connection, sql + 77);
        assertThatThrownBy(() -> Sql.execute(connection, sql + 78))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getErrorCode()).isEqualTo(ErrorCode.DATA_CONVERSION_ERROR_1));
        Sql.execute(connection, "DELETE FROM t WHERE id = 77");
        Caches.assertAccelerated(connection, sql + 78);
    }

    @Test
    void aSessionThatOptsOutNeitherMakesNorUsesAny() throws SQLException {
        Caches.assertAccelerated(connection, BY_KIND);
        long hits = Caches.total(connection, "hits", REMEMBERED);
        Sql.execute(connection, "SET BI_REMEMBER_EXPRESSIONS FALSE");
        Caches.assertAccelerated(connection, BY_KIND);
        Caches.assertAccelerated(connection, DIGITS);
        assertThat(Caches.total(connection, "hits", REMEMBERED)).isPositive().isEqualTo(hits);
    }

    @Test
    void memoryGoesWithTheTable() throws SQLException {
        Caches.assertAccelerated(connection, BY_KIND);
        Caches.assertAccelerated(connection, "SELECT ((raw FORMAT JSON)[1]) e FROM t ORDER BY e");
        assertThat(Caches.total(connection, "cached_bytes", REMEMBERED)).isPositive();
        Sql.execute(connection, "DROP TABLE t");
        Caches.assertEmpty(cache);
    }

    @Test
    void codesOfADroppedTableDoNotPileUp() throws SQLException {
        long[] used = new long[3];
        for (int round = 0; round < used.length; round++) {
            Sql.execute(connection, CREATE_U);
            Caches.assertAccelerated(connection, JOIN);
            Sql.execute(connection, "DROP TABLE u");
            used[round] = cache.usedBytes();
        }
        assertThat(used).containsOnly(used[0]);
    }

    @Test
    void expressionsGiveWayToColumns() throws SQLException {
        String notes = "SELECT MAX(note) FROM t";
        Caches.assertAccelerated(connection, notes);
        Caches.reserve(connection, 1 << 20);
        for (int literal = 0; literal < 12; literal++) {
            Caches.assertAccelerated(connection, "SELECT MAX(REGEXP_REPLACE(note, 'o', '" + literal + "')) FROM t");
        }
        Sql.execute(connection, CREATE_U);
        Caches.assertAccelerated(connection, "SELECT COUNT(DISTINCT uid) FROM u");
        assertThat(Caches.total(connection, "cached_rows", "column_name = 'NOTE'"))
                .as("rows of NOTE")
                .isEqualTo(5000);
        assertThat(Caches.total(connection, "cached_rows", "column_name = 'UID'"))
                .as("rows of UID")
                .isEqualTo(10_000);
    }

    /** The index of so many unique values is freed after the load, and a join needs it again. */
    @Test
    void aJoinWithoutRoomForAnIndexIsNoInternalError() throws SQLException {
        Sql.execute(
                connection,
                "CREATE TABLE u AS SELECT CAST(HASH('MD5', '' || X) AS UUID) uid FROM SYSTEM_RANGE(1, 66000)");
        Caches.assertAccelerated(connection, "SELECT COUNT(uid), SUM(id) FROM t");
        Caches.assertAccelerated(connection, "SELECT COUNT(uid) FROM u");
        Caches.reserve(connection, cache.usedBytes() + 100_000);
        Acceleration acceleration = Caches.compare(connection, JOIN);
        assertThat(acceleration.hasInternalError()).as("%s", acceleration).isFalse();
        Caches.reserve(connection, Caches.PLENTY);
        Caches.assertAccelerated(connection, JOIN);
    }
}
