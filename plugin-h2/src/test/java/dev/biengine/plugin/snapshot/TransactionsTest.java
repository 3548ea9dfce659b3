package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.storage.TableSnapshot;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.h2.table.Table;
import org.h2.value.Value;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionsTest {
    private static final String CREATE =
            "CREATE TABLE t(id INT PRIMARY KEY, v INT) AS SELECT X, X FROM SYSTEM_RANGE(1, 2000)";

    @TempDir
    private Path directory;

    /** The leaf is the same page for both sessions, and must still show each its own rows. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUncommittedRowInACachedLeafStaysPrivate(boolean onFile) throws SQLException {
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client reader = database.connect().run(CREATE);
            Client writer = database.connect().begin("READ COMMITTED");
            writer.run("INSERT INTO t VALUES (2001, 0)", "UPDATE t SET v = -1 WHERE id = 700");
            assertThat(writer.check("T")).isEqualTo(2001);
            assertThat(reader.check("T")).isEqualTo(2000);
            reader.run("CHECKPOINT", "DELETE FROM t WHERE id = 1");
            assertThat(reader.check("T")).isEqualTo(1999);
            assertThat(writer.check("T")).isEqualTo(2000);
            assertThat(database.connect()
                            .begin("READ COMMITTED")
                            .run("DELETE FROM t WHERE id < 4")
                            .check("T"))
                    .isEqualTo(1997);
            assertThat(writer.run("ROLLBACK").check("T")).isEqualTo(1999);
        }
    }

    @Test
    void savepoints() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client = database.connect().run(CREATE).begin("READ COMMITTED");
            client.run("DELETE FROM t WHERE id > 1000", "SAVEPOINT s", "DELETE FROM t WHERE id > 10");
            assertThat(client.check("T")).isEqualTo(10);
            assertThat(client.run("ROLLBACK TO SAVEPOINT s").check("T")).isEqualTo(1000);
            assertThat(client.run("ROLLBACK").check("T")).isEqualTo(2000);
        }
    }

    @ParameterizedTest
    @CsvSource({"COMMIT, 1500", "ROLLBACK, 2000"})
    void twoPhaseCommitFromAnotherSession(String outcome, int rows) throws SQLException {
        try (CachedDatabase database = CachedDatabase.onFile(directory)) {
            Client reader = database.connect().run(CREATE);
            database.connect().begin("READ COMMITTED").run("DELETE FROM t WHERE id > 1500", "PREPARE COMMIT p");
            assertThat(reader.check("T")).isEqualTo(2000);
            assertThat(reader.run(outcome + " TRANSACTION p").check("T")).isEqualTo(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"REPEATABLE READ", "SNAPSHOT", "SERIALIZABLE"})
    void snapshotLevelsKeepTheirRowsUntilTheyWrite(String level) throws SQLException {
        try (CachedDatabase database = CachedDatabase.onFile(directory)) {
            Client writer = database.connect().run(CREATE, "CREATE TABLE other(v INT)");
            Client reader = database.connect().begin(level);
            assertThat(reader.check("T", 0)).isEqualTo(2000);
            assertThat(writer.run("DELETE FROM t WHERE MOD(id, 2) = 0", "CHECKPOINT")
                            .check("T", 0))
                    .isEqualTo(1000);
            assertThat(reader.run("INSERT INTO other VALUES 1").check("T")).isEqualTo(2000);
            reader.run("UPDATE t SET v = 0 WHERE id = 1");
            assertThat(TableSnapshots.whyUnreadable(reader.session(), reader.table("T")))
                    .isEqualTo("PUBLIC.T has been written by this " + level + " transaction");
            assertThat(reader.run("COMMIT").check("T")).isEqualTo(1000);
        }
    }

    @Test
    void readUncommittedAndViewsAreDeclined() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client =
                    database.connect().run(CREATE, "CREATE VIEW w AS TABLE t").begin("READ UNCOMMITTED");
            assertThat(TableSnapshots.whyUnreadable(client.session(), client.table("T")))
                    .contains("PUBLIC.T", "READ UNCOMMITTED");
            assertThat(TableSnapshots.whyUnreadable(client.session(), client.table("W")))
                    .contains("PUBLIC.W");
        }
    }

    /** H2 holds a snapshot of the tables that {@code query} names, and of no others. */
    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "TABLE a", "SELECT * FROM a, b"})
    void tablesAreReadAtOneMoment(String query) throws Exception {
        ExecutorService thread = Executors.newSingleThreadExecutor();
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client reader =
                    database.connect().run("CREATE TABLE a(v INT) AS VALUES 100", "CREATE TABLE b(v INT) AS VALUES 0");
            Client writer = database.connect().begin("READ COMMITTED");
            Future<?> transfers = thread.submit(() -> {
                for (int i = 0; i < 2000; i++) {
                    writer.run("UPDATE a SET v = v - 1", "UPDATE b SET v = v + 1", "COMMIT");
                }
                return null;
            });
            List<Table> tables = List.of(reader.table("A"), reader.table("B"));
            do {
                int total = reader.during(
                        query,
                        () -> database.snapshots().open(reader.session(), tables, true).values().stream()
                                .mapToInt(
                                        snapshot -> onlyValue(reader, snapshot).getInt())
                                .sum());
                assertThat(total).isEqualTo(100);
            } while (!transfers.isDone());
            transfers.get();
        } finally {
            thread.shutdown();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyKindOfDdl(boolean onFile) throws SQLException {
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client client = database.connect().run(CREATE);
            for (String change : List.of(
                    "ALTER TABLE t ADD s VARCHAR(2) DEFAULT 'ab'",
                    "ALTER TABLE t ALTER s VARCHAR(9); UPDATE t SET s = 'abcdef' WHERE id = 5",
                    "ALTER TABLE t ALTER v NUMERIC(12, 2)",
                    "CREATE INDEX ON t(v)",
                    "ALTER TABLE t DROP COLUMN id",
                    "ALTER TABLE t RENAME TO u; CREATE TABLE t(v DATE) AS VALUES DATE '2020-01-01'",
                    "DROP TABLE t; ALTER TABLE u RENAME TO t",
                    "TRUNCATE TABLE t",
                    "INSERT INTO t VALUES (1, 'x')",
                    "DROP TABLE t; " + CREATE,
                    "DROP TABLE t; " + CREATE.replace("X, X", "X, -X"))) {
                client.check("T");
                client.run(change).check("T");
            }
            client.run("DROP TABLE t");
            database.snapshots().retainOnly(table -> true);
            assertThat(database.cache().usedBytes()).isZero();
        }
    }

    @Test
    void temporaryTablesOfOneNameAreApart() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            String create = "CREATE LOCAL TEMPORARY TABLE t AS SELECT X FROM SYSTEM_RANGE(1, %d)";
            Client one = database.connect().run(create.formatted(100));
            Client other = database.connect().run(create.formatted(200));
            assertThat(one.check("T")).isEqualTo(100);
            assertThat(other.check("T")).isEqualTo(200);
            one.run("DROP TABLE t");
            other.session().close();
            database.cache().catchUp();
            assertThat(database.cache().usedBytes()).isZero();
        }
    }

    private static Value onlyValue(Client client, TableSnapshot snapshot) {
        try (TableData data = client.load(snapshot, 0)) {
            return CachedDatabase.rowsOf(data, 1).get(0).get(0);
        }
    }
}
