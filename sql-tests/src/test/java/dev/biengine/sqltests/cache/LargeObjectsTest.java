package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache holds only the places of large LOBs, and functions read those up to a stated length. */
class LargeObjectsTest {
    private static final int LIMIT = 1 << 20;

    private Connection connection;

    @BeforeEach
    void createTable(@TempDir Path folder) throws SQLException {
        connection = Caches.connect("jdbc:h2:" + folder.resolve("lobs"));
        Sql.execute(connection, """
                CREATE TABLE t(id INT PRIMARY KEY, body CLOB, image BLOB) AS
                SELECT X, REPEAT('é' || X, NULLIF(MOD(X, 4), 0) * 10000), STRINGTOUTF8(REPEAT('b' || X, NULLIF(MOD(X, 3), 0) * 10000))
                FROM SYSTEM_RANGE(1, 40);
                INSERT INTO t VALUES (0, 'short', X'01')""");
        Caches.reserve(connection, Caches.PLENTY);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id, body, image FROM t WHERE MOD(id, 5) < 2 ORDER BY id DESC",
                "SELECT COUNT(body), COUNT(*) FROM t WHERE image IS NULL OR body IS NOT NULL",
                "SELECT SUM(CHAR_LENGTH(body)), SUM(OCTET_LENGTH(image)) FROM t",
                "SELECT id FROM t WHERE body LIKE '%é3é%' ORDER BY id"
            })
    void contentsStayOutOfTheCache(String sql) throws SQLException {
        Caches.assertAccelerated(connection, sql);
        Sql.execute(connection, "UPDATE t SET body = REPEAT('é3', 9000), image = NULL WHERE id < 7");
        Sql.execute(connection, "DELETE FROM t WHERE id > 30; CHECKPOINT");
        Caches.assertAccelerated(connection, sql);
        assertThat(Caches.of(connection).orElseThrow().usedBytes()).isBetween(1L, 10_000L);
    }

    @Test
    void functionsOfLongerOnesAreLeftToH2() throws SQLException {
        String search = "SELECT SUM(LOCATE('z', body)) FROM t";
        Sql.execute(connection, "UPDATE t SET body = LPAD('z', " + LIMIT + ", 'a') WHERE id = 1");
        Caches.assertAccelerated(connection, search);
        Sql.execute(connection, "UPDATE t SET body = LPAD('z', " + (LIMIT + 1) + ", 'a') WHERE id = 1");
        Acceleration declined = Caches.compare(connection, search);
        assertThat(declined.isFull()).isFalse();
        assertThat(declined.toString()).contains("A function of a LOB that is longer than");
        Caches.assertAccelerated(connection, "SELECT MAX(CHAR_LENGTH(body)), COUNT(body) FROM t");
        Caches.assertAccelerated(connection, search + " WHERE id > 1");
    }
}
