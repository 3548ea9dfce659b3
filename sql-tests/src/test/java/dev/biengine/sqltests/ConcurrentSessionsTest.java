package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.h2.api.ErrorCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Eight sessions write, roll back, change the schema and the reservation, cancel each other and query. H2 is the model:
 * each query is one arm of a UNION ALL whose other arm is the same query, kept with H2 by ROWNUM(), so both read one
 * snapshot. {@code -Dsessions.steps} and {@code -Dsessions.seed} give longer and other runs.
 */
class ConcurrentSessionsTest {
    private static final int SESSIONS = 8;
    private static final int STEPS = Integer.getInteger("sessions.steps", 60);
    private static final long SEED = Long.getLong("sessions.seed", 1);
    private static final int KEYS = 400;

    private static final String CREATE_FACT = "CREATE TABLE fact(id INT PRIMARY KEY, dim INT, v INT, s VARCHAR(9))";
    private static final String FILL_FACT =
            "INSERT INTO fact(id, dim, v, s) SELECT x, MOD(x, 9), x, 's' || MOD(x, 5) FROM SYSTEM_RANGE(1, 300)";
    private static final List<String> LEVELS =
            List.of("READ COMMITTED", "READ COMMITTED", "REPEATABLE READ", "SNAPSHOT");
    private static final List<String> SIZES = List.of("0", "0.00002", "0.0002", "1", "1", "1");
    private static final List<String> QUERIES = List.of(
            "id, dim, v, s FROM fact WHERE %s",
            "s, COUNT(*), SUM(v), COUNT(DISTINCT dim) FROM fact WHERE %s GROUP BY s",
            "name, MIN(s), SUM(v) FROM fact JOIN dim ON dim.id = fact.dim WHERE %s GROUP BY name",
            "fact.id, name FROM fact LEFT JOIN dim ON dim.id = fact.dim WHERE v > 100 AND %s");
    /** Each {@code ?} stands for the same random key. */
    private static final List<String> WRITES = List.of(
            "MERGE INTO fact(id, dim, v, s) KEY(id) VALUES (?, MOD(?, 11), NULLIF(MOD(?, 4), 0), 'n' || ?)",
            "UPDATE fact SET v = v + 1, s = 'u' || MOD(v, 50) WHERE id BETWEEN ? AND ? + 9",
            "UPDATE fact SET id = id + 1 WHERE id = ?",
            "DELETE FROM fact WHERE id = ?",
            "UPDATE dim SET name = 'd' || ? WHERE id = MOD(?, 9)");

    private static final List<String> SCHEMA_CHANGES = List.of(
            "TRUNCATE TABLE fact; " + FILL_FACT,
            "DROP TABLE fact; " + CREATE_FACT + "; " + FILL_FACT,
            "ALTER TABLE fact ALTER v BIGINT",
            "ALTER TABLE fact ADD extra INT DEFAULT 1 BEFORE dim; ALTER TABLE fact DROP extra",
            "CREATE INDEX IF NOT EXISTS by_dim ON fact(dim)",
            "ALTER TABLE fact RENAME TO other; ALTER TABLE other RENAME TO fact",
            "CHECKPOINT");
    private static final Set<Integer> CONFLICTS = Set.of(
            ErrorCode.STATEMENT_WAS_CANCELED,
            ErrorCode.LOCK_TIMEOUT_1,
            ErrorCode.DEADLOCK_1,
            ErrorCode.DUPLICATE_KEY_1,
            ErrorCode.CONCURRENT_UPDATE_1);

    /** H2's own snapshots do not survive DDL, so that waits for the open transactions. */
    private final ReadWriteLock schema = new ReentrantReadWriteLock(true);

    private final List<Statement> readers = new CopyOnWriteArrayList<>();

    @AfterEach
    void restoreSizes() {
        Sizes.DEFAULT.apply();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyAnswerIsH2s(boolean onFile, @TempDir Path folder) throws Exception {
        Sizes.TINY.apply();
        String url = "jdbc:h2:" + (onFile ? folder.resolve("sessions") : "mem:sessions")
                + ";OPTIMIZE_REUSE_RESULTS=0;LOCK_TIMEOUT=20";
        ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
        try (Connection admin = DriverManager.getConnection(url)) {
            Sql.execute(
                    admin,
                    "CREATE TABLE dim(id INT PRIMARY KEY, name VARCHAR(9)) AS SELECT x, 'd' FROM SYSTEM_RANGE(0, 8)");
            Sql.execute(admin, CREATE_FACT + "; " + FILL_FACT + "; ALTER BI_CAPACITY SET OPTIONS (size_gb = 1)");
            List<Callable<Integer>> sessions = new ArrayList<>();
            for (int i = 0; i < SESSIONS; i++) {
                Connection connection = DriverManager.getConnection(url);
                Random random = new Random(SEED * SESSIONS + i);
                sessions.add(() -> run(connection, random));
            }
            int compared = 0;
            for (Future<Integer> session : threads.invokeAll(sessions)) {
                compared += session.get();
            }
            assertThat(compared).isGreaterThan(STEPS * SESSIONS / 2);
            assertThat(checkJobs(admin)).contains(Acceleration.PARTIAL_INPUT);
        } finally {
            threads.shutdown();
        }
    }

    /** Returns how many answers it compared. */
    private int run(Connection connection, Random random) throws SQLException {
        int compared = 0;
        try (connection;
                Statement reader = connection.createStatement()) {
            readers.add(reader);
            Sql.execute(connection, "SET BI_ENGINE ALWAYS");
            connection.setAutoCommit(false);
            for (int step = 0; step < STEPS; step++) {
                int kind = random.nextInt(30);
                Lock lock = kind == 0 ? schema.writeLock() : schema.readLock();
                lock.lock();
                try {
                    if (kind == 0) {
                        Sql.execute(connection, pick(random, SCHEMA_CHANGES));
                        connection.commit();
                        checkJobs(connection);
                    } else if (kind == 1) {
                        Sql.execute(
                                connection, "ALTER BI_CAPACITY SET OPTIONS (size_gb = " + pick(random, SIZES) + ")");
                    } else if (kind < 5) {
                        cancel(pick(random, readers));
                    } else {
                        compared += transact(connection, reader, random);
                    }
                } finally {
                    connection.rollback();
                    lock.unlock();
                }
            }
        }
        return compared;
    }

    private static int transact(Connection connection, Statement reader, Random random) throws SQLException {
        Sql.execute(connection, "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL " + pick(random, LEVELS));
        Sql.execute(connection, "SAVEPOINT here");
        int compared = 0;
        try {
            for (int left = 1 + random.nextInt(6); left > 0; left--) {
                switch (random.nextInt(10)) {
                    case 0 ->
                        Sql.execute(connection, random.nextBoolean() ? "SAVEPOINT here" : "ROLLBACK TO SAVEPOINT here");
                    case 1, 2, 3, 4 ->
                        Sql.execute(
                                connection, pick(random, WRITES).replace("?", Integer.toString(random.nextInt(KEYS))));
                    default -> {
                        compare(reader, pick(random, QUERIES));
                        compared++;
                    }
                }
            }
            Sql.execute(connection, random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
        } catch (SQLException e) {
            if (!CONFLICTS.contains(e.getErrorCode())) {
                throw e;
            }
        }
        return compared;
    }

    private static void compare(Statement reader, String query) throws SQLException {
        String sql = "SELECT 0, " + query.formatted("TRUE") + " UNION ALL SELECT 1, " + query.formatted("ROWNUM() > 0");

        List<List<String>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        try (ResultSet rows = reader.executeQuery(sql)) {
            int columns = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                StringBuilder row = new StringBuilder();
                for (int column = 2; column <= columns; column++) {
                    row.append(rows.getString(column)).append('|');
                }
                sides.get(rows.getInt(1)).add(row.toString());
            }
        }
        sides.forEach(Collections::sort);
        assertThat(sides.get(0)).as("seed %d: %s", SEED, sql).isEqualTo(sides.get(1));
    }

    /** The modes of the queries that are still in the history, none of which may have met a bug. */
    private static List<String> checkJobs(Connection connection) throws SQLException {
        List<String> modes = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("""
                        SELECT DISTINCT (bi_engine_statistics).acceleration_mode, (bi_engine_statistics).bi_engine_reasons
                        FROM INFORMATION_SCHEMA.JOBS WHERE state = 'DONE' AND query LIKE 'SELECT 0,%'""")) {
            while (rows.next()) {
                assertThat(rows.getString(2)).doesNotContain("Internal error");
                modes.add(rows.getString(1));
            }
        }
        return modes;
    }

    private static void cancel(Statement statement) throws SQLException {
        try {
            statement.cancel();
        } catch (SQLException e) {
            if (e.getErrorCode() != ErrorCode.OBJECT_CLOSED) {
                throw e;
            }
        }
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
