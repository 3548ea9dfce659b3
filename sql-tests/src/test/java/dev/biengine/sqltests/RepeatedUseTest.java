package dev.biengine.sqltests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.sqltests.TwinDatabases.Login;
import dev.biengine.tools.Sql;
import dev.biengine.tools.answer.Answer;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Faults that show only under concurrent or repeated statements, which golden files cannot hold. */
class RepeatedUseTest {

    @AutoClose
    private final TwinDatabases databases = new TwinDatabases("", Sizes.TINY);

    @BeforeEach
    void createAccounts() throws SQLException {
        databases.execute("CREATE TABLE account(id INT PRIMARY KEY, v INT) AS SELECT x, 100 FROM SYSTEM_RANGE(1, 300)");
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
                databases.assertAccelerated("SELECT SUM(v), COUNT(v) FROM account");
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
        databases.assertAccelerated("SELECT a.id, SUM(b.v) FROM account a JOIN account b ON a.id = b.id GROUP BY a.id");
    }

    @Test
    void aLateCancelDoesNotHitTheNextQuery() throws SQLException {
        try (Statement statement =
                databases.accelerated(Login.MAIN).connection().createStatement()) {
            Answer.read(statement.executeQuery("SELECT SUM(v) FROM account"));
            statement.cancel();
        }
        databases.assertAccelerated("SELECT MAX(v) FROM account");
    }
}
