package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.biengine.accelerator.runtime.Cancellation;
import dev.biengine.accelerator.storage.ColumnChunk;
import dev.biengine.accelerator.storage.SegmentPruner;
import dev.biengine.accelerator.storage.TableData;
import dev.biengine.accelerator.value.Codec;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.h2.mvstore.db.MVTable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a refresh costs. */
class RefreshTest {
    private static final String CREATE =
            "CREATE TABLE t(id INT PRIMARY KEY, v INT, s VARCHAR) AS SELECT X, X, 's' || MOD(X, 9) FROM SYSTEM_RANGE(1, 10000)";
    private static final int[] ALL = {0, 1, 2};

    @TempDir
    private Path directory;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsOnlyTheLeavesThatChanged(boolean onFile) throws SQLException {
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client client = database.connect().run(CREATE, "CHECKPOINT");
            WatchedTable table = new WatchedTable(database, client, "T");
            assertThat(table.cost(client, ALL)).isBetween(10000 / 48, 10000 / 20);
            assertThat(table.cost(client, ALL)).isZero();
            assertThat(table.cost(client.run("UPDATE t SET v = 0 WHERE id = 5000"), ALL))
                    .isLessThanOrEqualTo(1);
            assertThat(table.cost(client.run("CHECKPOINT"), ALL)).isZero();
            assertThat(table.cost(client.run("INSERT INTO t VALUES (0, 0, 'new')"), ALL))
                    .isLessThanOrEqualTo(2);
            // This takes a level off the tree.
            assertThat(table.cost(client.run("DELETE FROM t WHERE id > 500"), ALL))
                    .isLessThanOrEqualTo(2);
        }
    }

    @Test
    void unchangedColumnsAndSegmentsStayShared() throws SQLException {
        try (CachedDatabase database = new CachedDatabase("jdbc:h2:mem:shared", 1000)) {
            Client client = database.connect().run(CREATE);
            WatchedTable table = new WatchedTable(database, client, "T");
            try (TableData before = table.load(client, ALL);
                    TableData after = table.load(
                            client.run("UPDATE t SET v = 0 WHERE id = 5000", "UPDATE t SET v = v WHERE id = 77"),
                            ALL)) {
                Set<ColumnChunk> added = chunksOf(after);
                added.removeAll(chunksOf(before));
                assertThat(added).hasSize(1);
                assertThat(before.domain(1).min()).isOne();
                assertThat(after.domain(1).min()).isZero();
            }
        }
    }

    @Test
    void theManifestOfSavedPagesStaysSmallUnderScatteredWrites() throws SQLException {
        try (CachedDatabase database = new CachedDatabase("jdbc:h2:" + directory.resolve("packed"), 65_536)) {
            Client client = database.connect().run(CREATE, "CHECKPOINT");
            WatchedTable table = new WatchedTable(database, client, "T");
            int leaves = table.cost(client);
            for (int turn = 0; turn < 10; turn++) {
                table.cost(client.run("CHECKPOINT", "UPDATE t SET v = 0 WHERE MOD(id, 1000) = " + turn * 100));
                assertThat(database.cache().usedBytes()).isLessThan(leaves * 40L);
            }
        }
    }

    @Test
    void compactionMovesPagesAndKeepsTheChunks() throws SQLException {
        // Without a delay there is no background writer, which could compact first or hold the store's lock.
        String url = "jdbc:h2:" + directory.resolve("moved") + ";RETENTION_TIME=0;WRITE_DELAY=0";
        try (CachedDatabase database = new CachedDatabase(url, 65_536)) {
            Client client = database.connect().run(CREATE, "CHECKPOINT");
            for (int turn = 0; turn < 5; turn++) {
                client.run("UPDATE t SET v = -v WHERE MOD(id / 100, 7) = " + turn, "CHECKPOINT");
            }
            WatchedTable table = new WatchedTable(database, client, "T");
            try (TableData before = table.load(client, ALL)) {
                Object root = H2Table.rowsOf((MVTable) client.table("T")).getRootPage();
                client.session().getDatabase().getStore().getMvStore().compact(100, 1 << 24);
                assertThat((Object) H2Table.rowsOf((MVTable) client.table("T")).getRootPage())
                        .isNotSameAs(root);

                try (TableData after = table.load(client, ALL)) {
                    assertThat(chunksOf(after)).isEqualTo(chunksOf(before));
                }
            }
            table.check(client, ALL);
        }
    }

    @Test
    void anOpenTransactionIsReadOnceByEachSide() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client reader = database.connect().run(CREATE);
            Client writer = database.connect().begin("READ COMMITTED").run("UPDATE t SET v = -v WHERE id > 100");
            WatchedTable table = new WatchedTable(database, reader, "T");
            table.cost(reader, ALL);
            table.cost(writer, ALL);
            for (int id = 1; id < 4; id++) {
                reader.run("DELETE FROM t WHERE id = " + id);
                assertThat(table.cost(reader, ALL)).isLessThanOrEqualTo(1);
                assertThat(table.cost(writer, ALL)).isLessThanOrEqualTo(1);
            }
        }
    }

    @Test
    void theBackgroundTaskLeavesAQueryNothingToRead() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client = database.connect().run(CREATE);
            WatchedTable table = new WatchedTable(database, client, "T");
            table.cost(client, ALL);
            client.run("DELETE FROM t WHERE MOD(id, 30) = 0", "INSERT INTO t SELECT id + 10000, v, s FROM t");
            database.cache().catchUp();
            assertThat(table.cost(client, ALL)).isZero();
        }
    }

    @Test
    void sessionsThatAskTogetherLoadOnce() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (CachedDatabase database = new CachedDatabase("jdbc:h2:mem:together", 65_536)) {
            WatchedTable table = new WatchedTable(database, database.connect().run(CREATE), "T");
            int[] leaves = new int[2];
            for (int column = 0; column < leaves.length; column++) {
                int wanted = column;
                List<Future<TableData>> loads = new ArrayList<>();
                for (Client client : List.of(database.connect(), database.connect(), database.connect())) {
                    loads.add(threads.submit(() -> table.load(client, wanted)));
                }
                for (Future<TableData> load : loads) {
                    load.get().close();
                }
                leaves[column] = table.takeLeavesRead();
            }
            assertThat(leaves).containsOnly(table.cost(database.connect(), 2));
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void segmentsStayNearTheirSize() throws SQLException {
        try (CachedDatabase database = new CachedDatabase("jdbc:h2:mem:sizes", 1000)) {
            Client client = database.connect().run(CREATE);
            WatchedTable table = new WatchedTable(database, client, "T");
            table.cost(client, ALL);
            client.run("DELETE FROM t WHERE MOD(id, 20) > 0");
            for (int id = 10_001; id < 14_000; id += 100) {
                table.cost(
                        client.run("INSERT INTO t SELECT X, X, '' FROM SYSTEM_RANGE(%d, %d)".formatted(id, id + 99)),
                        ALL);
            }
            try (TableData data = table.load(client, ALL)) {
                assertThat(data.slices()).hasSizeLessThan(9).allMatch(slice -> slice.rowCount() <= 1500);
            }
        }
    }

    @Test
    void aDictionaryStaysInProportionUnderChurn() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client = database.connect().run(CREATE, "DELETE FROM t WHERE id > 500");
            for (int round = 0; round < 30; round++) {
                client.run("UPDATE t SET s = id || '/" + round + "' WHERE id <= 200")
                        .check("T");
                database.cache().catchUp();
                assertThat(((Codec.Coded) client.codec("T", 2)).dictionary().size())
                        .isLessThan(4 * 209);
            }
        }
    }

    @Test
    void aTruncatedTablesRowsAreNotKeptAlive() throws SQLException {
        try (CachedDatabase database = CachedDatabase.inMemory()) {
            Client client = database.connect().run(CREATE);
            client.check("T");
            WeakReference<Object> row = new WeakReference<>(
                    H2Table.rowsOf((MVTable) client.table("T")).get(5000L));
            client.run("TRUNCATE TABLE t");
            System.gc();
            assertThat(row.get()).isNull();
            database.cache().catchUp();
            assertThat(database.cache().usedBytes()).isLessThan(1000);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoadThatIsCancelledAgainAndAgainGetsFurtherEachTime(boolean onFile) throws SQLException {
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client client = database.connect().run(CREATE);
            WatchedTable table = new WatchedTable(database, client, "T");
            Cancellation afterAFewLeaves = () -> {
                if (table.leavesRead() > 40) {
                    throw new CancellationException();
                }
            };
            for (int attempt = 1; attempt <= 3; attempt++) {
                assertThatThrownBy(() -> table.load(client, SegmentPruner.NONE, afterAFewLeaves, ALL))
                        .isInstanceOf(CancellationException.class);
                table.takeLeavesRead();
                long kept = database.cache().usedBytes();
                database.cache().catchUp();
                assertThat(database.cache().usedBytes()).isPositive().isEqualTo(kept);
                client.run("UPDATE t SET v = -v WHERE id = " + attempt * 300);
            }

            int rest = table.cost(client, ALL);
            assertThat(rest).isLessThan(new WatchedTable(database, client, "T").cost(client, ALL) - 60);
            table.check(client, ALL);
        }
    }

    private static Set<ColumnChunk> chunksOf(TableData data) {
        Set<ColumnChunk> chunks = new HashSet<>();
        data.slices().forEach(slice -> chunks.addAll(List.of(slice.chunks())));
        return chunks;
    }
}
