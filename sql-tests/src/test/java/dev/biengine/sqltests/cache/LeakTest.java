package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.sqltests.Sizes;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.h2.api.ErrorCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Memory and threads go when they should. Every test ends by checking that closing the database leaves none. */
class LeakTest {
    private static final String REPORT = "SELECT MOD(n, 7), MAX(s), SUM(m) FROM t GROUP BY MOD(n, 7)";
    private static final long STREAMING = 200_000;
    private static final long PATIENCE_MILLIS = 20_000;

    private final Set<Thread> earlierThreads = Thread.getAllStackTraces().keySet();
    private Connection connection;
    private ColumnCache cache;

    @BeforeEach
    void createTable(@TempDir Path folder) throws SQLException {
        Sizes.use(1000, 64);
        connection = Caches.connect("jdbc:h2:" + folder.resolve("release"));
        Sql.execute(connection, """
                CREATE TABLE t AS SELECT X * 1000 n, X * 9999999 m, 's' || MOD(X, 300) s FROM SYSTEM_RANGE(1, 20000);
                CREATE TABLE other(v INT)""");
        Caches.reserve(connection, Caches.PLENTY);
        cache = Caches.of(connection).orElseThrow();
    }

    @AfterEach
    void closingLeavesNothing() throws SQLException, InterruptedException {
        connection.close();
        Sizes.DEFAULT.apply();
        Caches.assertEmpty(cache);
        assertThreadsEnd();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP TABLE t",
                "DROP ALL OBJECTS",
                "ALTER TABLE t ADD other INT; ALTER TABLE t DROP COLUMN n, m, s",
                "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.other'])",
                "ALTER BI_CAPACITY SET OPTIONS (preferred_tables = ['public.t']); ALTER TABLE t RENAME TO u",
                "ALTER BI_CAPACITY SET OPTIONS (size_gb = 0.000001)"
            })
    void memoryGoesAtOnceAfter(String statement) throws SQLException {
        fillCache();
        Sql.execute(connection, statement);
        Caches.assertEmpty(cache);
    }

    @Test
    void sizeZeroEndsTheThreadsToo() throws SQLException, InterruptedException {
        fillCache();

        Caches.reserve(connection, 0);

        Caches.assertEmpty(cache);
        assertThreadsEnd();
    }

    @Test
    void shrinkingKeepsWhatFits() throws SQLException {
        fillCache();
        Caches.reserve(connection, STREAMING);
        assertThat(cache.usedBytes()).isBetween(STREAMING / 2, cache.limitBytes());
    }

    @ParameterizedTest
    @ValueSource(longs = {Caches.PLENTY, STREAMING})
    void errorsHoldNothing(long reservation) throws SQLException {
        Caches.reserve(connection, reservation);
        assertFails("SELECT MAX(s), SUM(m / (n - 19000000)) FROM t", ErrorCode.DIVISION_BY_ZERO_1);
        assertFails("SELECT SUM(m) FROM t WHERE n > CAST(s AS INT)", ErrorCode.DATA_CONVERSION_ERROR_1);
        assertNothingIsHeld();
    }

    /** The timeouts grow, so that they fall into the load, the streaming and the join in turn. */
    @ParameterizedTest
    @ValueSource(longs = {Caches.PLENTY, STREAMING})
    void cancelsHoldNothingAndLeaveTheFileOpen(long reservation) throws SQLException {
        Caches.reserve(connection, reservation);
        for (int millis = 1; millis < 300; millis *= 2) {
            Sql.execute(connection, "SET QUERY_TIMEOUT " + millis);
            assertFails(
                    "SELECT MAX(a.s), SUM(MOD(a.n + b.m, 7) + c.n) FROM t a, t b, t c",
                    ErrorCode.STATEMENT_WAS_CANCELED);
            assertThat(Thread.interrupted()).isFalse();
        }
        Sql.execute(connection, "SET QUERY_TIMEOUT 0");
        assertThat(Caches.compare(connection, REPORT).mode()).isNotEqualTo(Acceleration.DISABLED);
        assertNothingIsHeld();
    }

    private void fillCache() throws SQLException {
        assertThat(Caches.compare(connection, REPORT).mode()).isEqualTo(Acceleration.FULL_QUERY);
        assertThat(cache.usedBytes()).isGreaterThan(STREAMING);
    }

    private void assertFails(String sql, int errorCode) {
        assertThatThrownBy(() -> Sql.execute(connection, sql))
                .isInstanceOfSatisfying(
                        SQLException.class, e -> assertThat(e.getErrorCode()).isEqualTo(errorCode));
    }

    /** What a statement still held could not be evicted. */
    private void assertNothingIsHeld() throws SQLException {
        assertThat(cache.usedBytes()).isPositive();
        Caches.reserve(connection, 1);
        Caches.assertEmpty(cache);
    }

    private List<Thread> ownThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("bi-engine") && !earlierThreads.contains(thread))
                .toList();
    }

    private void assertThreadsEnd() throws InterruptedException {
        for (Thread thread : ownThreads()) {
            thread.join(PATIENCE_MILLIS);
        }
        assertThat(ownThreads()).isEmpty();
    }
}
