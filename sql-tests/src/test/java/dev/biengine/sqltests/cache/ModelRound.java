package dev.biengine.sqltests.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.biengine.accelerator.storage.ColumnCache;
import dev.biengine.sqltests.Sizes;
import dev.biengine.sqltests.cache.Tally.Event;
import dev.biengine.tools.Acceleration;
import dev.biengine.tools.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.h2.tools.DeleteDbFiles;

/** One database's life in a model check. The seed decides its sizes, where it lies, and what each session does. */
final class ModelRound {
    private static final int SESSIONS = 8;
    private static final int STEPS = 30;
    private static final List<Shape> SHAPES =
            List.of(new Shape(300, 7, 3), new Shape(1000, 100, 8), new Shape(3000, 400, 64));

    private record Shape(int rows, int segmentRows, int batchRows) {}

    private final long seed;
    private final Path folder;
    private final boolean onFile;
    private final Shape shape;
    private final ModelSql sql;
    private final Tally tally = new Tally();
    /** H2's own snapshots do not survive DDL, so that waits for the open transactions. */
    private final ReadWriteLock schema = new ReentrantReadWriteLock(true);

    private final List<ModelSession> sessions = new CopyOnWriteArrayList<>();
    private final Set<ColumnCache> caches = new HashSet<>();

    ModelRound(long seed, Path folder) {
        this.seed = seed;
        this.folder = folder;
        onFile = seed % 2 == 0;
        shape = SHAPES.get(Math.floorMod(seed, SHAPES.size()));
        sql = new ModelSql(shape.rows());
    }

    Tally run() throws SQLException, InterruptedException {
        Sizes.use(shape.segmentRows(), shape.batchRows());
        String url = "jdbc:h2:" + (onFile ? folder.resolve("model") + ";CACHE_SIZE=1024" : "mem:model" + seed);
        ExecutorService threads = Executors.newFixedThreadPool(SESSIONS);
        try (Connection admin = DriverManager.getConnection(url)) {
            Sql.execute(admin, sql.create());
            resize(admin, Caches.PLENTY);
            List<Callable<Void>> lives = new ArrayList<>();
            for (int i = 0; i < SESSIONS; i++) {
                Random random = new Random(new Random(seed * SESSIONS + i).nextLong());
                sessions.add(new ModelSession(i, DriverManager.getConnection(url), sql, random, tally));
                ModelSession session = sessions.get(i);
                lives.add(() -> live(session, admin, random));
            }
            for (Future<Void> life : threads.invokeAll(lives)) {
                life.get();
            }
            resize(admin, Caches.PLENTY);
            countJobs(admin);
        } catch (ExecutionException e) {
            throw new AssertionError(toString(), e.getCause());
        } finally {
            threads.shutdown();
            for (ModelSession session : sessions) {
                session.close();
            }
        }
        DeleteDbFiles.execute(folder.toString(), "model", true);
        caches.forEach(Caches::assertEmpty);
        return tally;
    }

    @Override
    public String toString() {
        return "Seed " + seed + (onFile ? ", on file, " : ", in memory, ") + shape;
    }

    private Void live(ModelSession session, Connection admin, Random random) throws SQLException {
        for (int step = 0; step < STEPS; step++) {
            int kind = random.nextInt(40);
            Lock lock = kind == 0 ? schema.writeLock() : schema.readLock();
            lock.lock();
            try {
                if (kind == 0) {
                    Sql.execute(admin, sql.schemaChange(random));
                    tally.add(Event.SCHEMA_CHANGE);
                } else if (kind < 4) {
                    resize(admin, randomSize(random));
                } else if (kind == 4) {
                    Sql.execute(admin, "CHECKPOINT");
                    Caches.databaseOf(admin).getStore().getMvStore().compact(100, 1 << 20);
                } else if (kind < 10) {
                    ModelSql.pick(random, sessions).cancel();
                } else {
                    session.transact();
                }
            } finally {
                lock.unlock();
            }
        }
        return null;
    }

    /** Mostly from a little less than the manifest and the dictionaries need, to a little more than all columns do. */
    private long randomSize(Random random) {
        long essentials = 256L * shape.rows() / shape.segmentRows() + 2L * shape.rows() + 2000;
        return switch (random.nextInt(12)) {
            case 0 -> 0;
            case 1, 2, 3 -> Caches.PLENTY;
            // About what the dictionaries of the events take.
            case 4, 5, 6 -> essentials + 20_000 + random.nextInt(60 * shape.rows());
            default -> essentials + random.nextInt(14 * shape.rows());
        };
    }

    private synchronized void resize(Connection admin, long bytes) throws SQLException {
        Caches.reserve(admin, bytes);
        Caches.of(admin).ifPresent(caches::add);
        tally.add(Event.RESIZE);
    }

    /** No query may have met a bug, and the model's must not have been accelerated. */
    private void countJobs(Connection admin) throws SQLException {
        try (Statement statement = admin.createStatement();
                ResultSet job = statement.executeQuery("""
                        SELECT query, (bi_engine_statistics).acceleration_mode, (bi_engine_statistics).bi_engine_reasons, cache_hit
                        FROM INFORMATION_SCHEMA.JOBS WHERE error_result IS NULL AND query LIKE 'SELECT _,%'""")) {
            while (job.next()) {
                String mode = job.getString(2);
                String reasons = job.getString(3);
                assertThat(reasons).as("%s: %s", this, job.getString(1)).doesNotContain("Internal error");
                if (job.getString(1).contains(ModelSql.IN_H2)) {
                    assertThat(mode).as(job.getString(1)).isIn(Acceleration.DISABLED, Acceleration.PARTIAL_INPUT);
                }
                if (job.getString(1).contains(ModelSql.ANYWHERE)) {
                    tally.add(outcome(mode, reasons, job.getBoolean(4)));
                }
            }
        }
    }

    private static Event outcome(String mode, String reasons, boolean reused) {
        if (mode.equals(Acceleration.DISABLED)) {
            return Event.LEFT_TO_H2;
        }
        if (reused) {
            return Event.REUSED_RESULT;
        }
        return reasons.contains("were streamed") ? Event.STREAMED : Event.FROM_CACHE;
    }
}
