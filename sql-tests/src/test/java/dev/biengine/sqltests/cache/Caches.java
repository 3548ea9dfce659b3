package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.plugin.query.DatabaseAccelerator;
import dev.biengine.plugin.state.DatabaseState;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Jobs;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import org.h2.engine.Database;
import org.h2.engine.SessionLocal;
import org.h2.jdbc.JdbcConnection;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/** Sizes a database's column cache as a user does, and looks behind JDBC at its memory. */
final class Caches {
    static final long PLENTY = 1 << 30;

    private Caches() {}

    /** A session in which each query runs in the accelerator, every time. */
    static Connection connect(String url) throws SQLException {
        Connection connection = DriverManager.getConnection(url);
        Sql.execute(connection, "SET BI_ENGINE ALWAYS; SET BI_QUERY_CACHE FALSE");
        return connection;
    }

    static void reserve(Connection connection, long bytes) throws SQLException {
        BigDecimal size = BigDecimal.valueOf(bytes).divide(BigDecimal.valueOf(1 << 30), 9, RoundingMode.UP);
        Sql.execute(connection, "ALTER BI_CAPACITY SET OPTIONS (size_gb = " + size.toPlainString() + ")");
    }

    static Database databaseOf(Connection connection) {
        return ((SessionLocal) ((JdbcConnection) connection).getSession()).getDatabase();
    }

    /** Empty without a reservation. */
    static Optional<ColumnCache> of(Connection connection) {
        return Optional.ofNullable(DatabaseState.of(databaseOf(connection)).accelerator())
                .map(accelerator -> (ColumnCache) ReflectionSupport.tryToReadFieldValue(
                                ReflectionSupport.findFields(
                                                DatabaseAccelerator.class,
                                                field -> field.getType() == ColumnCache.class,
                                                HierarchyTraversalMode.TOP_DOWN)
                                        .get(0),
                                accelerator)
                        .getOrThrow(IllegalStateException::new));
    }

    static void assertEmpty(ColumnCache cache) {
        assertThat(cache.usedBytes()).as("cached bytes").isZero();
        assertThat(cache.streamingBytes()).as("streaming bytes").isZero();
    }

    /** Runs a query in both engines, checks that the answers are the same, and returns what the accelerator did. */
    static Acceleration compare(Connection connection, String sql) throws SQLException {
        Sql.execute(connection, "SET BI_ENGINE OFF");
        Answer expected = Answer.of(connection, sql);
        Sql.execute(connection, "SET BI_ENGINE ALWAYS");
        assertThat(Answer.of(connection, sql).rows()).as(sql).isEqualTo(expected.rows());
        return Jobs.find(connection, sql).orElseThrow();
    }

    /** The same, for a query that the accelerator must answer whole. */
    static void assertAccelerated(Connection connection, String sql) throws SQLException {
        Acceleration acceleration = compare(connection, sql);
        assertThat(acceleration.mode()).as("%s: %s", sql, acceleration).isEqualTo(Acceleration.FULL_QUERY);
    }

    /** A number over the rows of BI_CACHE that meet a condition; zero if there are none. */
    static long total(Connection connection, String column, String condition) throws SQLException {
        String sql = "SELECT COALESCE(SUM(" + column + "), 0) FROM INFORMATION_SCHEMA.BI_CACHE WHERE " + condition;
        return Long.parseLong(
                String.valueOf(Answer.of(connection, sql).rows().get(0).get(0)));
    }
}
