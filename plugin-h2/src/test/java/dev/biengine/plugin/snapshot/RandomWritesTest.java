package dev.biengine.plugin.snapshot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.InsufficientReservationException;
import dev.biengine.plugin.snapshot.CachedDatabase.Client;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.h2.mvstore.MVStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to a table, each statement gets from the cache the rows that H2 shows it. */
class RandomWritesTest {
    private static final int KEYS = 3000;
    private static final int CLIENTS = 6;
    private static final List<String> LEVELS = List.of("READ COMMITTED", "REPEATABLE READ", "SNAPSHOT", "SERIALIZABLE");
    private static final String ROWS = """
            SELECT X, MOD(X * %1$d, 300), NULLIF('s' || MOD(X + %1$d, 40), 's3'), X / 4e0, X / 100.0, MOD(%1$d, 2)
            FROM SYSTEM_RANGE(%2$d, %3$d, %4$d)""";

    private final AtomicInteger compared = new AtomicInteger();

    @TempDir
    private Path directory;

    @AfterEach
    void theCacheAnswered() {
        assertThat(compared).hasValueGreaterThan(30);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "false, 2", "true, 3", "true, 4"})
    void interleavedTransactions(boolean onFile, long seed) throws SQLException {
        Random random = new Random(seed);
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client admin = createTable(database);
            List<Client> clients = new ArrayList<>();
            for (int i = 0; i < CLIENTS; i++) {
                clients.add(database.connect().begin(LEVELS.get(i % LEVELS.size())));
            }
            for (int step = 0; step < 400; step++) {
                int number = random.nextInt(CLIENTS);
                Client client = clients.get(number);
                switch (random.nextInt(12)) {
                    case 0, 1, 2, 3 -> write(client, number, random);
                    case 4, 5 -> client.run(random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
                    case 6 -> disturb(database, admin, random);
                    default -> check(client, random);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void concurrentWritersAndReaders(boolean onFile) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try (CachedDatabase database = CachedDatabase.open(onFile, directory)) {
            Client admin = createTable(database);
            List<Future<?>> results = new ArrayList<>();
            for (int i = 0; i < CLIENTS; i++) {
                int number = i;
                Client client = database.connect().begin(LEVELS.get(i % LEVELS.size()));
                Random random = new Random(i);
                results.add(threads.submit(() -> {
                    for (int step = 0; step < 30; step++) {
                        check(client, random);
                        write(client, number, random);
                        check(client, random);
                        client.run(random.nextInt(4) == 0 ? "ROLLBACK" : "COMMIT");
                    }
                    return null;
                }));
            }
            Random random = new Random(7);
            while (!results.stream().allMatch(Future::isDone)) {
                disturb(database, admin, random);
                Thread.sleep(20);
            }
            for (Future<?> result : results) {
                result.get();
            }
            database.cache().resize(1 << 29);
            assertThat(admin.check("T")).isPositive();
        } finally {
            threads.shutdown();
        }
    }

    private static Client createTable(CachedDatabase database) throws SQLException {
        return database.connect()
                .run(
                        "CREATE TABLE t(id INT PRIMARY KEY, n BIGINT, s VARCHAR, d DOUBLE, m NUMERIC(30, 2), b INT)",
                        "INSERT INTO t " + ROWS.formatted(7, 1, KEYS, 1));
    }

    private void check(Client client, Random random) {
        if (client.during("TABLE t", () -> TableSnapshots.whyUnreadable(client.session(), client.table("T"))) == null) {
            try {
                client.check(
                        "T", random.ints(random.nextInt(5), -1, 6).distinct().toArray());
                compared.incrementAndGet();
            } catch (InsufficientReservationException e) {
                assertThat(e).hasMessageContaining("PUBLIC.T");
            }
        }
    }

    /** Each client has keys of its own, among the others', so that none waits for a lock. */
    private static void write(Client client, int number, Random random) throws SQLException {
        int from = random.nextInt(KEYS / CLIENTS) * CLIENTS + number;
        int to = from + (random.nextInt(4) == 0 ? random.nextInt(1500) : random.nextInt(20));
        String own = " WHERE MOD(id, " + CLIENTS + ") = " + number;
        String range = own + " AND id BETWEEN " + from + " AND " + to;
        String sql = switch (random.nextInt(10)) {
            case 0, 1 -> "DELETE FROM t" + range;
            case 2, 3, 4 -> "MERGE INTO t " + ROWS.formatted(random.nextInt(9), from, to, CLIENTS);
            case 5 -> "UPDATE t SET n = " + (random.nextLong() >> random.nextInt(64)) + ", b = NULL" + range;
            case 6 -> "UPDATE t SET s = s || 'é€', d = d / " + (random.nextInt(8) == 0 ? 3 : 10) + range;
            case 7 -> "UPDATE t SET m = 1e" + random.nextInt(18) + range;
            case 8 -> "UPDATE t SET n = n" + own + " AND MOD(id, 37) = " + random.nextInt(37);
            default -> "SAVEPOINT s; DELETE FROM t" + range + "; ROLLBACK TO SAVEPOINT s";
        };
        client.run(sql);
    }

    private static void disturb(CachedDatabase database, Client admin, Random random) throws SQLException {
        MVStore store = admin.session().getDatabase().getStore().getMvStore();
        switch (random.nextInt(4)) {
            case 0 -> admin.run("CHECKPOINT");
            case 1 -> store.compact(100, 1 << 20);
            case 2 -> database.cache().catchUp();
            default -> database.cache().resize(random.nextBoolean() ? 1 << 28 : 20_000 + random.nextInt(100_000));
        }
    }
}
