package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import dev.biengine.tools.answer.RowOrder;
import dev.biengine.tools.answer.Tolerance;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Faults that show only under concurrent or repeated statements, which golden files cannot hold. */
class RepeatedUseTest {
    private final TwinDatabases databases = new TwinDatabases("", Sizes.TINY);

    @BeforeEach
    void createAccounts() throws SQLException {
        String create = "CREATE TABLE account(id INT PRIMARY KEY, v INT) AS SELECT x, 100 FROM SYSTEM_RANGE(1, 300)";
        Sql.execute(databases.plain(Login.MAIN).connection(), create);
        Sql.execute(databases.accelerated(Login.MAIN).connection(), create);
    }

    @AfterEach
    void close() throws SQLException {
        databases.close();
    }

    @Test
    void aTotalHoldsWhileTransfersCommitAndRollBack() throws Exception {
        Connection writer = databases.accelerated(Login.admin("writer")).connection();
        writer.setAutoCommit(false);
        AtomicBoolean reading = new AtomicBoolean(true);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        Future<?> transfers = thread.submit(() -> {
            Random random = new Random(1);
            while (reading.get()) {
                Sql.execute(writer, "UPDATE account SET v = v - 7 WHERE id = " + (1 + random.nextInt(300)));
                Sql.execute(writer, "UPDATE account SET v = v + 7 WHERE id = " + (1 + random.nextInt(300)));
                Sql.execute(writer, random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
            }
            return null;
        });
        try {
            for (int i = 0; i < 300; i++) {
                assertAccelerated("SELECT SUM(v), COUNT(v) FROM account");
            }
        } finally {
            reading.set(false);
            thread.shutdown();
        }
        transfers.get();
    }

    @Test
    void failedQueriesDoNotUseUpTheReservation() throws SQLException {
        Client client = databases.accelerated(Login.MAIN);
        Sql.execute(client.connection(), "ALTER BI_CAPACITY `region-us.default` SET OPTIONS (size_gb = 0.002)");
        for (int i = 0; i < 500; i++) {
            assertThat(
                            client.run(
                                    "SELECT a.id, SUM(1 / (300 - b.id)) FROM account a JOIN account b ON a.id = b.id GROUP BY a.id"))
                    .isInstanceOf(Outcome.Failed.class);
        }
        assertAccelerated("SELECT a.id, SUM(b.v) FROM account a JOIN account b ON a.id = b.id GROUP BY a.id");
    }

    @Test
    void aLateCancelDoesNotHitTheNextQuery() throws SQLException {
        try (Statement statement =
                databases.accelerated(Login.MAIN).connection().createStatement()) {
            Answer.read(statement.executeQuery("SELECT SUM(v) FROM account"));
            statement.cancel();
        }
        assertAccelerated("SELECT MAX(v) FROM account");
    }

    private void assertAccelerated(String sql) throws SQLException {
        Outcome expected = databases.plain(Login.MAIN).run(sql);
        Outcome actual = databases.accelerated(Login.MAIN).run(sql);

        assertThat(expected).isInstanceOf(Outcome.Rows.class);
        assertThat(expected.difference(actual, Tolerance.EXACT, () -> Optional.of(RowOrder.ANY)))
                .isEmpty();
        assertThat(databases.acceleration(sql)).contains(new Acceleration(Acceleration.FULL_QUERY, List.of()));
    }
}
